"""The engine's side of UGI and of CodinGame's protocol. Nothing here may load Typer or Rich."""
