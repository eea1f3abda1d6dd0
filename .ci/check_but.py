"""A mypy plugin that checks the keywords of `Frozen.but` against the fields of the model that it is called on."""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import CallableType, Instance, Type, TypeVarType, get_proper_type

FROZEN = "assistant.frozen.Frozen"


class CheckBut(Plugin):
    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], CallableType] | None:
        return _signature_from_fields if fullname.endswith(".but") else None


def _signature_from_fields(context: MethodSigContext) -> CallableType:
    model = get_proper_type(context.type)
    if isinstance(model, TypeVarType):
        model = get_proper_type(model.upper_bound)
    if not isinstance(model, Instance):
        return context.default_signature
    fields = _fields_of(model)
    return context.default_signature.copy_modified(
        arg_names=list(fields), arg_types=list(fields.values()), arg_kinds=[ARG_NAMED_OPT] * len(fields)
    )


def _fields_of(model: Instance) -> dict[str, Type]:
    fields = {}
    for base in reversed(model.type.mro):
        if not base.has_base(FROZEN):
            continue
        for name, symbol in base.names.items():
            field = symbol.node
            if isinstance(field, Var) and field.type and not field.is_classvar and not name.startswith("_"):
                fields[name] = expand_type_by_instance(field.type, map_instance_to_supertype(model, base))
    return fields


def plugin(_version: str) -> type[Plugin]:
    return CheckBut
