"""Holds an answer to the committed spec, more strictly than a client would: an undocumented field fails."""

import json
import re
from functools import cache

import jsonschema_rs

from tests.support.processes import ROOT

SPEC = json.loads((ROOT / "openapi" / "openapi.json").read_text("utf-8"))
_PATHS = {re.compile(re.sub(r"\{\w+\}", "[^/]+", path)): item for path, item in SPEC["paths"].items()}


@cache
def validator(reference):
    schemas = {
        name: schema | {"additionalProperties": False}
        for name, schema in SPEC["components"]["schemas"].items()
    }
    return jsonschema_rs.Draft4Validator({"$ref": reference, "components": {"schemas": schemas}})


def check(response):
    request = response.request
    item = next((item for pattern, item in _PATHS.items() if pattern.fullmatch(request.url.path)), {})
    if (operation := item.get(request.method.lower())) is None:
        return
    described = operation["responses"].get(str(response.status_code))
    assert described, f"{operation['operationId']} does not list {response.status_code}: {response.text}"
    if "$ref" in described:
        described = SPEC["components"]["responses"][described["$ref"].rpartition("/")[2]]
    if "content" not in described:
        assert not response.content
    elif (media_type := response.headers["Content-Type"]).endswith("json"):
        validator(described["content"][media_type]["schema"]["$ref"]).validate(response.json())
