"""Real servers on free loopback ports, and small datasets."""

import base64
import contextlib
import threading

import ocrgen
from ocrgen.web.opening import open_source
from ocrgen.web.server import listen, server_for

MARKUP = "<script>window.ran=1</script> <img src=x onerror=ran=1>"
CARD = """kind: card
content: street_sign
staging: wall
size: 24
width: {width}
layout: {{pad: 1, text: street}}
"""


@contextlib.contextmanager
def serving(source, socket=None, **overrides):
    server = server_for(open_source(str(source), overrides, print))
    with socket.dup() if socket else listen(0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


def save(path, text):
    """At once, so that a server never reads half of it."""
    draft = path.with_suffix(".draft")
    draft.write_text(text)
    draft.replace(path)


def content_of(data_url):
    return base64.b64decode(data_url.partition(",")[2])


def markup_dataset(folder):
    """Every sample says the same, and it looks like HTML."""
    (folder / "text.txt").write_text(MARKUP)
    recipe = {"extends": "lines", "lang": "en", "text": folder / "text.txt", "degrade": "none"}
    ocrgen.generate(recipe, folder / "<b>data", 30, workers=1, set={"text.cases": "lower"})
    return folder / "<b>data"
