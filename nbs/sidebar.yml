website:
  sidebar:
    collapse-level: 1
    contents:
      - index.ipynb
      - section: Walkthroughs
        contents: tutorials/*.ipynb
      - section: The papers
        contents: papers/*.ipynb
      - section: Manual
        contents:
          - docs/rewriting.md
          - docs/documents.md
          - docs/suggestions.md
          - docs/chat.md
          - docs/training.md
          - docs/methods.md
          - docs/evaluation.md
          - docs/sharing.md
          - docs/results.md
          - docs/speed.md
          - docs/commands.md
          - docs/formats.md
      - section: Our versions, compared
        contents: docs/tables/*.md
      - section: How it works
        contents:
          - docs/architecture.md
          - docs/papers.md
          - section: Core
            contents: core/*.ipynb
          - section: Text
            contents: text/*.ipynb
          - section: Data
            contents: data/*.ipynb
          - section: Store
            contents: store/*.ipynb
          - section: Rewriting
            contents: rewriting/*.ipynb
          - section: Formats
            contents: formats/*.ipynb
          - section: Runtime
            contents: runtime/*.ipynb
          - section: Models
            contents: models/*.ipynb
          - section: Losses
            contents: losses/*.ipynb
          - section: Inference
            contents: inference/*.ipynb
          - section: Evaluation
            contents: evaluation/*.ipynb
          - section: Training
            contents: training/*.ipynb
          - section: Methods
            contents: methods/*.ipynb
          - section: Recipes
            contents: recipes/*.ipynb
          - section: Front doors
            contents: 9*.ipynb
