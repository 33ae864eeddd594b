project:
  type: website
  output-dir: _docs

format:
  html:
    theme: cosmo
    toc: true
    keep-md: true
  commonmark: default

website:
  navbar:
    background: primary
    search: true
  sidebar:
    style: floating

metadata-files: [nbdev.yml, sidebar.yml]
