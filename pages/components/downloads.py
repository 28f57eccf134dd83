"""The Download menu of a run, a comparison or an experiment."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core.evaluation.export import export_by_id
from core.runs.export.files import MEDIA_TYPES, export_name
from core.runs.workspace import Workspace


def show_downloads(
    workspace: Workspace, record_id: str, title: str, formats: Mapping[str, str]
) -> None:
    with st.popover("Download", icon=":material/download:"), st.container(gap="xsmall"):
        for format, label in formats.items():
            st.download_button(
                f"{label} (.{format})",
                # A function, so that a file is only made when someone asks for it.
                data=partial(_content, workspace, record_id, format),
                file_name=export_name(title, record_id, format),
                mime=MEDIA_TYPES[format],
                key=f"download-{format}",
                on_click="ignore",
                type="tertiary",
            )


def _content(workspace: Workspace, record_id: str, format: str) -> bytes:
    return export_by_id(workspace, record_id, format).content
