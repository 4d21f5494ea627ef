"""The keys that the codecs store, as the lines of the files in `desk/samples/keys`."""

import json

from upfloat.formats.codec import RecordCodec, encode


def records_in(codec):
    """Yield the codec if it is a record's, and those of all the records inside it."""
    if isinstance(codec, RecordCodec):
        yield codec
    for part in codec.parts:
        yield from records_in(part)


def keys_in(codec, path, json_version=1):
    """Yield each key as its path and any default, with the version of JSON that first has it."""
    if not isinstance(codec, RecordCodec):
        for part in codec.parts:
            yield from keys_in(part, path, json_version)
        return
    for attribute, key in codec.keys.items():
        line = inner_path = f"{path}.{key.name}"
        default = codec.defaults.get(attribute)
        if default and not isinstance(key.codec, RecordCodec):
            line += f" = {json.dumps(encode(key.codec, default))}"
        version = max(json_version, key.json_version)
        yield line, version
        yield from keys_in(key.codec, inner_path, version)
