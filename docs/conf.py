"""Sphinx settings."""

import linmodseq

project = "linmodseq"
author = "The linmodseq developers"
copyright = "2026, the linmodseq developers"
release = linmodseq.__version__

extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
default_role = "py:obj"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
autodoc_default_options = {"members": True}

html_theme = "furo"
html_title = "linmodseq"
