"""Lists what is public. Run it to add new names to data/public_names.txt; it refuses a break.

Each line of that list is `name: description`, for a module, a class, a member, a command, a flag, a
route or a field of its JSON.
"""

import ast
import enum
import importlib
import inspect
import pkgutil
import sys
from pathlib import Path

import typer

import supertris as st
from supertris._apps.cli.app import app
from supertris._base.extras import MissingExtraError

LIST = Path(__file__).parent / "data" / "public_names.txt"

# Special names that callers rely on. The others, such as `__reduce__`, are how a class is built.
_PROTOCOLS = {
    f"__{name}__"
    for name in (
        "bool", "call", "contains", "enter", "eq", "exit", "ge", "getitem", "gt", "hash", "index",
        "iter", "le", "len", "lt", "next",
    )
}  # fmt: skip
_NOT_MADE_BY_USERS = (st.Grid,)


def promised():
    return dict(line.split(": ", 1) for line in LIST.read_text("utf-8").splitlines())


def present():
    """The descriptions by name, and the modules that cannot be read without a missing extra."""
    names, unread = dict(_command("$ supertris", typer.main.get_command(app))), []
    pending = ["supertris"]
    for name in pending:
        try:
            module = importlib.import_module(name)
            names |= _module(module)
        except MissingExtraError:
            unread.append(name)
            continue
        inside = pkgutil.iter_modules(getattr(module, "__path__", []))
        pending += [f"{name}.{found.name}" for found in inside if not found.name.startswith("_")]
    try:
        names |= _routes()
    except ModuleNotFoundError:
        unread.append("http")
    return names, unread


def breaks(old, new):
    """A line for each way in which code written for `old` could fail on `new`."""
    found = [f"{name} is gone" for name in old if name not in new]
    for name, now in new.items():
        if name in old and not _extends(old[name], now):
            found.append(f"{name} was `{old[name]}` and is `{now}`")
        elif name not in old and now.endswith("required") and name.rpartition(" ")[0] in old:
            found.append(f"{name} is new and required")
    return found


def _module(module):
    yield module.__name__, "module"
    for name in module.__all__:
        value, full_name = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value):
            yield from _class(full_name, value)
        elif callable(value):
            yield full_name, f"function{_signature(value)}"
        else:
            yield full_name, type(value).__name__


def _class(name, cls):
    has_constructor = not issubclass(cls, (enum.Enum, *_NOT_MADE_BY_USERS)) and not (
        issubclass(cls, BaseException) and not inspect.isfunction(cls.__init__)
    )
    yield name, f"class{_signature(cls)}" if has_constructor else "class"
    ours = [base for base in cls.__mro__ if base.__module__.startswith("supertris")]
    for base in {base for own in ours for base in own.__bases__} - {object}:
        if "._" not in base.__module__ or base not in ours:
            yield f"{name} < {base.__name__}", "base"
    if hasattr(cls, "__match_args__"):
        yield from ((f"{name} case {n}", field) for n, field in enumerate(cls.__match_args__))
    if issubclass(cls, enum.Enum):
        yield from ((f"{name}.{item.name}", f"member {item.value!r}") for item in cls)
    for member in {key for base in ours for key in [*vars(base), *inspect.get_annotations(base)]}:
        is_public = not member.startswith("_") and member not in getattr(cls, "__members__", ())
        if is_public or (member in _PROTOCOLS and getattr(cls, member)):
            yield f"{name}.{member}", _member(cls, member)


def _member(cls, name):
    value = getattr(cls, name, None)
    if name in _PROTOCOLS:
        return "method"
    if not callable(value):
        return "attribute"
    if isinstance(inspect.getattr_static(cls, name), (classmethod, staticmethod)):
        return f"classmethod{_signature(value)}"
    return f"method{_signature(value, skip=1)}"


def _signature(function, skip=0):
    """Names, kinds and defaults. Annotations may be reworded, so they are left out."""
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def _command(name, command):
    yield name, "command"
    arguments = 0
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            arguments += 1
            spellings, kind = [f"#{arguments}"], "argument"
        else:
            spellings = [*parameter.opts, *parameter.secondary_opts]
            kind = "flag" if parameter.is_flag else "option"
        need = "required" if parameter.required else "optional"  # Defaults vary by backend.
        yield from ((f"{name} {spelling}", f"{kind}, {need}") for spelling in spellings)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", subcommand)


def _routes():
    from supertris._apps.web.app import create_app

    described = create_app([]).openapi()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            yield f"http.{method} {path}", "route"
            for parameter in route.get("parameters", []):
                need = "required" if parameter["required"] else "optional"
                yield f"http.{method} {path} {parameter['name']}", f"parameter, {need}"
    for name, model in described["components"]["schemas"].items():
        yield f"http.{name}", "object"
        for field in model["properties"]:
            is_demanded = name.endswith("Request") and field in model.get("required", ())
            yield f"http.{name} {field}", f"field, {'required' if is_demanded else 'optional'}"


def _extends(old, new):
    if old.endswith(", required"):
        return new.startswith(old.removesuffix("required"))
    old_kind, _, old_signature = old.partition("(")
    new_kind, _, new_signature = new.partition("(")
    if old == new or old_kind != new_kind or not (old_signature and new_signature):
        return old == new
    old_ways, old_defaults = _calls(old_signature)
    new_ways, new_defaults = _calls(new_signature)
    # Each parameter must have one heir, which is reached in all the same ways.
    heirs = {name: new_ways.get(way) for way, name in old_ways.items()}
    return (
        all(way in new_ways and new_ways[way] == heirs[name] for way, name in old_ways.items())
        and all(new_defaults.get(heirs[name]) == value for name, value in old_defaults.items())
        and set(new_ways.values()) <= {*heirs.values(), *new_defaults}
    )


def _calls(signature):
    """The parameter that each position or keyword reaches, and the defaults."""
    node = ast.parse(f"def f({signature}: ...").body[0].args
    positional = [each.arg for each in node.posonlyargs + node.args]
    ways = dict(enumerate(positional)) | {
        each.arg: each.arg for each in node.args + node.kwonlyargs
    }
    pairs = [
        *zip(reversed(positional), reversed(node.defaults), strict=False),
        *zip([each.arg for each in node.kwonlyargs], node.kw_defaults, strict=True),
    ]
    defaults = {name: ast.unparse(default) for name, default in pairs if default}
    for stars, rest in (("*", node.vararg), ("**", node.kwarg)):
        if rest:
            ways[stars] = defaults[stars] = stars
    return ways, defaults


def main():
    names, unread = present()
    if unread:
        sys.exit(f"Install the extras that these need: {', '.join(unread)}")
    if broken := breaks(promised(), names):
        sys.exit("\n".join(["These changes would break users' code:", *broken]))
    LIST.write_text("".join(f"{name}: {names[name]}\n" for name in sorted(names)), "utf-8")


if __name__ == "__main__":
    main()
