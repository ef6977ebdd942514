"""Shows a pattern in a notebook as the web viewer, with all that it needs inside the output."""

import base64
import html
from dataclasses import dataclass
from importlib import resources

_HEIGHT = 410


@dataclass(frozen=True, repr=False)
class Viewer:
    """A pattern that can be played in a notebook. Where scripts cannot run, it is a picture."""

    text: str
    picture: bytes
    autostart: bool

    def _repr_html_(self) -> str | None:
        """Returns a frame that holds the viewer, unless the package was built without it.

        A notebook that is not trusted removes the frame, and then shows the picture beside it.
        """
        folder = resources.files(__package__)
        if not (folder / "viewer.js").is_file():
            return None
        module = base64.b64encode((folder / "viewer_bg.wasm").read_bytes()).decode()
        encoded = base64.b64encode(self.picture).decode()
        picture = f'<img alt="Life pattern" src="data:image/png;base64,{encoded}">'
        page = (
            f'<body style="margin: 0"><noscript>{picture}</noscript>'
            "<noscript><style>lifescope-viewer { display: none }</style></noscript><script>"
            f"globalThis.lifescopeViewerWasm = 'data:application/wasm;base64,{module}';"
            f"{(folder / 'viewer.js').read_text(encoding='utf-8')}</script>"
            f"<lifescope-viewer{' autostart' * self.autostart}>"
            f"{html.escape(self.text)}</lifescope-viewer>"
        )
        return (
            f'<div class="lifescope-output">{picture}'
            f'<iframe title="Life pattern" sandbox="allow-scripts" width="500" height="{_HEIGHT}"'
            f' style="border: 0; max-width: 100%" srcdoc="{html.escape(page)}"></iframe>'
            "<style>.lifescope-output:has(iframe) > img { display: none }</style></div>"
        )

    def _repr_png_(self) -> bytes:
        """Returns the picture."""
        return self.picture
