title: Five Dice
author: The Five Dice authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [_build, ".*", "**/node_modules", "**.ipynb_checkpoints", five-dice, docs, src, tests, website]

execute:
  execute_notebooks: "off"  # nbval vouches for the stored outputs
  stderr_output: remove  # progress bars

parse:
  myst_enable_extensions: [dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [sphinx.ext.autodoc]
  local_extensions:
    website.extension: .
  config:
    language: en
    myst_heading_anchors: 2
    myst_heading_slug_func: dicebook.translating.pages.anchor
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_ipywidgets_js: {}
    autodoc_default_options: {members: true}
    autodoc_member_order: bysource
    autodoc_typehints: none
    default_role: code
    toc_object_entries: false
    templates_path: [book/_templates]
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_additional_pages: {search: search.html}
    html_logo: book/_static/logo.svg
    html_favicon: book/_static/logo.svg
    html_context: {default_mode: auto}
    html_theme_options:
      logo: {text: Five Dice, alt_text: ""}
      home_page_in_toc: true
      navbar_persistent: []
      back_to_top_button: false  # it would lie over the dice and the score card
      navigation_with_keys: false
      use_fullscreen_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
      footer_content_items: [extra-footer.html]
