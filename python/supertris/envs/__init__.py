"""Environments for reinforcement learning. They need the extra `rl`.

`supertris_v0.env()` is PettingZoo's, for two agents, and is registered as `supertris-v0`.
`SuperTrisEnv` is Gymnasium's, for one agent and an opponent, and is registered as
`supertris.envs:SuperTris-v0`.
"""

from supertris._base.extras import needs_extra

with needs_extra("rl", "supertris.envs"):
    import gymnasium as _gymnasium
    import pettingzoo as _pettingzoo

    from supertris.envs import supertris_v0
    from supertris.envs._single_agent import SuperTrisEnv

__all__ = ["SuperTrisEnv", "supertris_v0"]

SuperTrisEnv.__module__ = __name__  # Pickles name it by its module.
# It checks its own calls, and `copy.copy` of one of Gymnasium's wrappers would share the game.
_gymnasium.register(
    "SuperTris-v0", f"{__name__}:SuperTrisEnv", order_enforce=False, disable_env_checker=True
)
if hasattr(_pettingzoo, "register"):  # It has had a registry since 1.27.
    _pettingzoo.register("aec", "supertris-v0", f"{__name__}.supertris_v0:env")
