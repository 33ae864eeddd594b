project:
  output-dir: _docs

website:
  title: "stlit"
  site-url: "https://stlit.github.io/stlit"
  description: "Rewrite English in another style and keep the meaning"
  repo-branch: main
  repo-url: "https://github.com/stlit/stlit"
