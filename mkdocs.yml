site_name: nardy_core
site_description: An engine for long nardy, its variants and backgammon
site_dir: build/site
exclude_docs: /hooks/
not_in_nav: /repository/

theme:
  name: material
  font: false  # Its fonts would come from another host.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]

nav:
  - Start: index.md
  - Guides:
      - cli.md
      - advice.md
      - analysis.md
      - positions.md
      - hosting.md
      - bots.md
      - arrays.md
      - training.md
      - server.md
      - adapters.md
      - native.md
  - Reference:
      - terms.md
      - rules.md
      - openings.md
      - records.md
      - formats.md
      - weights.md
      - languages.md
      - platforms.md
      - performance.md
      - strength.md
      - Changelog: repository/CHANGELOG.md
  - API:
      - api.md
      - api/core.md
      - api/batch.md
      - api/actions.md
      - api/table.md
      - api/ids.md
      - api/bots.md
      - api/records.md
      - api/adapters.md
      - api/stand-ins.md
  - Changing the code:
      - architecture.md
      - testing.md

# With --strict, each warning fails the build.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

hooks:
  - docs/hooks/repository_files.py

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [docs/hooks/compiled_docstrings.py]
            allow_inspection: false  # Cython modules are read from their stubs.
            filters: public
            docstring_style: null
            inherited_members: true
            merge_init_into_class: true
            group_by_category: false
            members_order: [__all__, source]
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
