name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run
      - run: .venv/bin/python -m build && .venv/bin/twine check --strict dist/*
      - name: Rewrite with the wheel, outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          python -m venv fresh
          fresh/bin/pip install "$GITHUB_WORKSPACE"/dist/*.whl
          fresh/bin/stlit rewrite --to formal --text "gonna be late lol"
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
