site_name: bideuchre
site_description: The rules of Bid Euchre and its variants, as a typed Python library.
use_directory_urls: false
validation:
  anchors: warn
  omitted_files: warn

theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
  palette:
    primary: teal

extra_css: [site.css]
hooks: [scripts/site_hooks.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            # Griffe cannot see the aliases of attrs fields. A test checks the arguments instead.
            docstring_options: {warn_unknown_params: false, warn_missing_types: false}
            show_source: false
            show_root_heading: true
            show_bases: false
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_signature_annotations: false
            filters: ["!^_"]

markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

nav:
  - Overview: index.md
  - install.md
  - Guides:
      - guides/five-objects.md
      - guides/app.md
      - guides/live-table.md
      - guides/browser.md
      - guides/validate.md
      - guides/other-engines.md
      - guides/house-rules.md
      - guides/at-our-table.md
      - guides/rules-in-code.md
      - guides/solver.md
      - guides/write-a-bot.md
      - guides/pictures.md
  - The game:
      - game/rules.md
      - game/readings.md
      - Presets:
          - game/presets.md
          - game/standard.md
          - game/ontario.md
          - game/hoosier.md
          - game/hoosier_3.md
          - game/kitty.md
          - game/kitty_3.md
          - game/more.md
          - game/double.md
      - game/published.md
  - Reference:
      - reference/fields.md
      - reference/problems.md
      - reference/rule-keys.md
      - reference/records.md
      - reference/pads.md
      - reference/data.md
      - reference/saves.md
      - reference/limits.md
      - reference/commands.md
      - glossary.md
  - API:  # The hooks add a page for each task.
      - All names: reference/api.md
  - The project:
      - changelog.md
      - promises.md
      - figures.md
      - architecture.md
      - licence.md
