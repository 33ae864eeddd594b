# This runs the stlit that is on the PATH, so the light install will do. An environment of pre-commit's own would get torch.
- id: stlit-suggest
  name: stlit suggest
  description: Suggest edits to prose. The style and other settings come from [tool.stlit] in pyproject.toml.
  entry: stlit suggest
  language: system
  types: [markdown]
  require_serial: true
