"""How a DSPy signature becomes a prompt, and a reply its outputs, in as few tokens as will do."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Annotated, Any

import dspy
import pydantic
from dspy.adapters.base import Prompt
from dspy.lm15 import ImagePart, Message, TextPart
from pydantic_core import to_jsonable_python

from judge.models import shape
from judge.models.answer import find_answer
from judge.models.chat import fingerprint

Values = Mapping[str, Any]

_DATA_URL = re.compile(r"data:(image/[\w.+-]+);base64,(.+)", re.DOTALL)


class Unusable(ValueError):
    """A reply is not the answer that was asked for. The message follows "the reply"."""


class LeanAdapter(dspy.JSONAdapter):  # type: ignore[misc]
    """DSPy's JSON adapter without its boilerplate, its JSON repair or its in-text image markers."""

    def __init__(self) -> None:
        super().__init__(use_native_function_calling=False)
        self._system = self._inputs = ""

    def format(self, signature: Any, demos: list[Values], inputs: Values) -> Prompt:
        """The shared part, then any demonstrations, then the inputs in their declared order."""
        messages = []
        for demo in demos:
            outputs = {name: demo[name] for name in signature.output_fields if name in demo}
            if outputs and any(name in demo for name in signature.input_fields):
                messages += [_question(signature, demo), Message.assistant(_as_text(outputs))]
        messages.append(_question(signature, inputs))
        self._system = self.format_system_message(signature)
        self._inputs = "\n".join(p.text for p in messages[-1].parts if isinstance(p, TextPart))
        return Prompt(system=self._system, messages=tuple(messages))

    def format_system_message(self, signature: Any) -> str:
        """The instructions, what the fields mean, and the shape of the reply."""
        schema = _reply_schema(signature)
        lines = [
            signature.instructions,
            "\nEach input ends only at its exact closing tag.",
            *_described(signature.input_fields),
            f"\nReply with one JSON object: {shape.sketch(schema, schema.get('$defs', {}))}",
            *_described(signature.output_fields),
            *shape.descriptions(schema),
        ]
        return _encodable("\n".join(dict.fromkeys(lines)))

    def parse(self, signature: Any, completion: str) -> dict[str, Any]:
        """The typed outputs. Raises `Unusable`."""
        # A model that echoes its prompt would bring along whatever the work put there.
        own = completion.replace(self._system, "").replace(self._inputs, "")
        try:
            answer = find_answer(own, list(signature.output_fields), self._inputs)
            return dict(_reply_type(signature).model_validate(answer))
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise Unusable(f"has the wrong shape ({place}: {first['msg']})") from None
        except ValueError as error:
            raise Unusable(str(error)) from None

    def _prepare_response_format(self, lm: Any, lm_kwargs: dict[str, Any], signature: Any) -> None:
        lm_kwargs["response_format"] = shape.response_format(_reply_schema(signature))


@lru_cache(maxsize=64)
def _reply_type(signature: Any) -> type[pydantic.BaseModel]:
    fields: dict[str, Any] = {
        name: (_annotation(field), _default(field))
        for name, field in signature.output_fields.items()
    }
    return pydantic.create_model("Reply", **fields)


def _annotation(field: Any) -> object:
    if field.annotation is dspy.Reasoning:
        return Annotated[dspy.Reasoning, pydantic.WithJsonSchema({"type": "string"})]
    return field.rebuild_annotation()


def _default(field: Any) -> object:
    return ... if field.is_required() else field.get_default(call_default_factory=True)


@lru_cache(maxsize=64)
def _reply_schema(signature: Any) -> shape.Schema:
    return _reply_type(signature).model_json_schema()


def _described(fields: Values) -> Iterator[str]:
    for name, field in fields.items():
        description = field.json_schema_extra.get("desc")
        # DSPy puts "${name}" where the author wrote nothing.
        if description and description != f"${{{name}}}":
            yield f"{name}: {description}"


def _question(signature: Any, values: Values) -> Message:
    pieces = [
        piece
        for name in signature.input_fields
        if values.get(name) not in (None, [])
        for piece in _tagged(name, values[name], signature)
    ]
    parts: list[Any] = []
    for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
        alike = list(run)
        parts += [TextPart("\n".join(alike))] if is_text else alike
    return Message.user(tuple(parts) or "No input.")


def _tagged(name: str, value: object, signature: Any) -> list[Any]:
    items: list[Any] = value if isinstance(value, list) else [value]
    # Merely naming `dspy.Image` imports Pillow and requests.
    if all(isinstance(item, dspy.Type) and isinstance(item, dspy.Image) for item in items):
        return [f"<{name}>", *(_image(item.url) for item in items), f"</{name}>"]
    text, tag = _as_text(value), name
    # Escaping would spoil the quotes that the model copies out, so the tag changes instead.
    if re.search(rf"<\s*/?\s*(?:{'|'.join(signature.input_fields)})\b", text, re.IGNORECASE):
        while tag == name or tag in text:
            tag = f"{name}-{fingerprint([tag, text])[:8]}"
    return [f"<{tag}>", text, f"</{tag}>"]


def _image(url: str) -> ImagePart:
    if not (inline := _DATA_URL.fullmatch(url)):
        raise ValueError("an image must be given as a base64 data URL; links are never fetched")
    return ImagePart(media_type=inline[1], data=inline[2])


def _as_text(value: object) -> str:
    if not isinstance(value, str):
        value = json.dumps(to_jsonable_python(value), ensure_ascii=False, separators=(",", ":"))
    return _encodable(value)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
