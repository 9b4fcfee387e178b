"""What in today's spec would break a client that was generated from a released one."""

import re

_LOWER_BOUNDS, _UPPER_BOUNDS = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")


def breaks(released, current):
    for path, item in released["paths"].items():
        for method in item.keys() - {"parameters"}:
            where = f"{method.upper()} {path}"
            if method not in current["paths"].get(path, {}):
                yield f"{where} is gone"
                continue
            old, new = (_operation(spec, path, method) for spec in (released, current))
            yield from (f"{where}: {found}" for found in _operation_breaks(old, new))
    # A generated client has a class for each, so no name may go.
    for name in released["components"]["schemas"].keys() - current["components"]["schemas"].keys():
        yield f"the schema {name} is gone"


def _operation(spec, path, method):
    item = _inlined(spec["paths"][path], spec)
    parameters = [*item.get("parameters", []), *item[method].get("parameters", [])]
    return item[method] | {"parameters": {(each["in"], each["name"]): each for each in parameters}}


def _inlined(part, spec):
    if isinstance(part, list):
        return [_inlined(each, spec) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        *_, section, name = part["$ref"].split("/")
        return _inlined(spec["components"][section][name], spec) | {"$name": name}
    return {key: _inlined(value, spec) for key, value in part.items()}


def _operation_breaks(old, new):
    yield from (f"its {key} changed" for key in ("operationId", "tags") if old[key] != new[key])
    if new["security"] and any(way not in new["security"] for way in old["security"] or [{}]):
        yield "it needs another credential"
    inputs = [
        operation["parameters"] | ({"body": operation["requestBody"]} if "requestBody" in operation else {})
        for operation in (old, new)
    ]
    for name, sent in inputs[0].items():
        if name not in inputs[1]:
            yield f"{name} is gone"
        else:
            yield from _content_breaks(name, sent, inputs[1][name], is_sent=True)
    for name, sent in inputs[1].items():
        if sent.get("required") and not inputs[0].get(name, {}).get("required"):
            yield f"{name} is now required"

    yield from (
        f"{status} is a new success"
        for status in new["responses"].keys() - old["responses"]
        if status < "400"
    )
    for status, answer in old["responses"].items():
        if (now := new["responses"].get(status)) is None:
            yield f"{status} is gone"
            continue
        yield from (
            f"{status} lost {name}" for name in answer.get("headers", {}).keys() - now.get("headers", {})
        )
        yield from _content_breaks(status, answer, now, is_sent=False)


def _content_breaks(where, old, new, is_sent):
    if "schema" in old:
        yield from _schema_breaks(where, old["schema"], new["schema"], is_sent)
    for media_type, content in old.get("content", {}).items():
        if media_type in new.get("content", {}):
            yield from _content_breaks(where, content, new["content"][media_type], is_sent)
        else:
            yield f"{where} lost {media_type}"


def _schema_breaks(where, old, new, is_sent):
    """What is sent may only get looser, and what is answered only stricter."""
    for key in ("type", "format", "$name", "pattern", "oneOf", "anyOf", "allOf"):
        if old.get(key) != new.get(key):
            yield f"{where}: its {key} changed"
    # An answer holds no null whatever the spec allows: tests/support/contract.py sees to that.
    if is_sent and old.get("nullable") and not new.get("nullable"):
        yield f"{where} no longer takes null"
    if not _values(old) <= _values(new) or (is_sent and "enum" in new and "enum" not in old):
        yield f"{where} lost a value"
    if not is_sent and (old.get("enum"), old.get("additionalProperties")) != (
        new.get("enum"),
        new.get("additionalProperties"),
    ):
        yield f"{where} changed what it may hold"
    if is_sent:
        low = any(key in new and new[key] > old.get(key, -(2**63)) for key in _LOWER_BOUNDS)
        if low or any(key in new and new[key] < old.get(key, 2**63) for key in _UPPER_BOUNDS):
            yield f"{where} has a tighter limit"
    required = [set(schema.get("required", ())) for schema in (old, new)]
    for name in required[1] - required[0] if is_sent else required[0] - required[1]:
        yield f"{where}.{name} is now {'required' if is_sent else 'optional'}"
    for name, field in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from _schema_breaks(f"{where}.{name}", field, new["properties"][name], is_sent)
        else:
            yield f"{where}.{name} is gone"
    if "items" in old and "items" in new:
        yield from _schema_breaks(f"{where}[]", old["items"], new["items"], is_sent)


def _values(schema):
    """Of an enum, or of a string whose description lists them."""
    listed = re.search(r"One of (.*); more may be added", schema.get("description", ""))
    return {*schema.get("enum", ()), *re.findall("`(.*?)`", listed[1] if listed else "")}
