"""Library: upload documents, see what is there, and remove them."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.runs.library import (
    WHAT_CAN_BE_READ,
    LibraryFile,
    Upload,
    list_files,
    upload_files,
)
from core.runs.wording import count
from core.runs.workspace import Workspace
from pages.components.deleting import confirm_file_removal
from pages.components.local_time import moment
from pages.components.navigation import ASK
from pages.components.notices import show_note, show_problem, show_success
from pages.components.rows import ROWS_PER_PAGE, paged, row
from pages.components.source_form import use_documents
from pages.components.text import show_aside, show_heading, show_section
from pages.components.working import ProgressBar
from pages.sign_in.visit import visitors_workspace

_OUTCOMES = {
    "added": "added",
    "replaced": "replaced by the new version",
    "unchanged": "already here, unchanged",
}


def render() -> None:
    workspace = visitors_workspace()
    show_heading(
        "Your documents",
        "Add reports, slides and spreadsheets, then ask about them. "
        "Each quote names its page, slide or sheet.",
    )
    _show_uploader(workspace)
    _show_outcomes(st.session_state.pop("uploads", []))
    _show_files(workspace, list_files(workspace))


def _show_uploader(workspace: Workspace) -> None:
    # A new key is the only way to empty an uploader.
    batch = st.session_state.setdefault("upload_batch", 0)
    folder = st.session_state.get("whole_folder", False)
    files = st.file_uploader(
        "Choose a folder, or drop one here" if folder else "Choose files, or drop them here",
        accept_multiple_files="directory" if folder else True,
        key=f"upload-{batch}-{folder}",
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        show_aside(WHAT_CAN_BE_READ)
        st.toggle("A whole folder", key="whole_folder")
    if files:
        wanted = [file for file in files if not (folder and _is_hidden(file.name))]
        st.session_state.update(uploads=_read(workspace, wanted), upload_batch=batch + 1)
        st.rerun()


def _is_hidden(name: str) -> bool:
    """A folder brings along files that its owner never sees, such as an editor's lock files."""
    return any(part.startswith((".", "~$")) for part in name.split("/"))


def _read(workspace: Workspace, files: Sequence[UploadedFile]) -> list[Upload]:
    bar = ProgressBar()
    return upload_files(
        workspace,
        [(file.name, file.getvalue()) for file in files],
        lambda share, place: bar.draw(share or None, f"Reading {place}"),
    )


def _show_outcomes(uploads: Sequence[Upload]) -> None:
    tally = Counter[str](upload.outcome for upload in uploads)
    if kept := [
        f"{count(tally[o], 'file')} {words}." for o, words in _OUTCOMES.items() if tally[o]
    ]:
        show_success(" ".join(kept))
    for warning in filter(None, (upload.warning for upload in uploads)):
        show_note(warning)
    if problems := [upload.problem for upload in uploads if upload.problem]:
        show_problem(*problems, title=f"{count(len(problems), 'file')} could not be added")


def _show_files(workspace: Workspace, files: Sequence[LibraryFile]) -> None:
    if not files:
        show_section(
            "No documents yet",
            "Until you add one, questions about “Your documents” use a small sample library.",
        )
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        show_section(count(len(files), "document"))
        if st.button("Ask about them" if files[1:] else "Ask about it", key="ask", type="primary"):
            _ask_about([])
    with paged(len(files)) as offset:
        for number, file in enumerate(files[offset : offset + ROWS_PER_PAGE], offset):
            facts = [_size(file.size_bytes), f"Added {moment(file.added_at)}"]
            with row(f"file-{number}", file.name, None, facts):
                # Keyed by the file, so that a click never lands on one that took its place.
                action = st.menu_button(
                    "More", ["Ask about it", "Remove"], key=f"more-{file.name}", type="tertiary"
                )
            if action == "Remove":
                confirm_file_removal(workspace, file.name)
            elif action:
                _ask_about([file.path])


def _ask_about(paths: list[str]) -> None:
    use_documents(paths)
    st.switch_page(ASK)


def _size(size_bytes: int) -> str:
    megabytes = size_bytes / 1e6
    return f"{megabytes:.1f} MB" if megabytes >= 1 else f"{max(1, round(size_bytes / 1e3))} kB"


if __name__ == "__main__":
    render()
