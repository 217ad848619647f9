"""Sphinx settings. Pages with code cells run during the build."""

import subprocess
from importlib.metadata import version as installed_version
from pathlib import Path

project = "gudhi-ext"
release = installed_version(project)
copyright = "2027, The gudhi-ext developers"
html_theme = "furo"
extensions = ["myst_nb", "breathe", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 2
nb_execution_mode = "force"
nb_execution_timeout = 300
nb_execution_raise_on_error = True
nb_output_stderr = "remove"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_default_options = {
    "members": True,
    "exclude-members": "set_fit_request, set_partial_fit_request, set_transform_request, set_score_request",
}
napoleon_use_ivar = True

_root = Path(__file__).parents[1]
_doxygen = _root / "build" / "doxygen"
_doxygen.mkdir(parents=True, exist_ok=True)
_settings = f"""
INPUT = common/include representations/include mapper/include
RECURSIVE = YES
EXTRACT_ALL = YES
GENERATE_HTML = NO
GENERATE_LATEX = NO
GENERATE_XML = YES
QUIET = YES
WARN_AS_ERROR = YES
OUTPUT_DIRECTORY = "{_doxygen}"
"""
subprocess.run(["doxygen", "-"], input=_settings, text=True, cwd=_root, check=True)
breathe_projects = {project: str(_doxygen / "xml")}
breathe_default_project = project
