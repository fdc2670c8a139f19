"""The JSON Schema of a spec, from the models that validate it."""

import json

from pydantic.json_schema import GenerateJsonSchema

from quizgen.spec.models import ProblemModel, SharedModel


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # An editor would show "X Label" above the description of `x_label`.


def schema_text(shared: bool = False) -> str:
    """With `shared`, the schema of a file that problems include."""
    model = SharedModel if shared else ProblemModel
    schema = model.model_json_schema(schema_generator=_ForEditors)
    title = "A file that quizgen problems include" if shared else "A quizgen problem"
    return json.dumps({"$schema": _ForEditors.schema_dialect, **schema, "title": title}, indent=2)
