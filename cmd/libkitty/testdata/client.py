"""Renders with two templates from several threads, in a child that loads the library after the fork."""
import ctypes as c
import json
import os
import pathlib
import sys
from concurrent.futures import ThreadPoolExecutor


class Result(c.Structure):
    _fields_ = [("pdf", c.c_void_p), ("size", c.c_size_t), ("pages", c.c_size_t), ("error", c.c_char_p), ("warnings", c.c_char_p)]


class Template:
    def __init__(self, layout=None, **options):
        error = c.c_char_p()
        self.handle = kitty.kitty_open(layout and layout.encode(), json.dumps(options).encode(), c.byref(error))
        if not self.handle:
            message = error.value.decode()
            kitty.kitty_free(error)
            raise ValueError(message)

    def render(self, document, **options):
        result = kitty.kitty_render(self.handle, document, len(document), json.dumps(options).encode())
        try:
            if result[0].error:
                raise ValueError(result[0].error.decode())
            return c.string_at(result[0].pdf, result[0].size)
        finally:
            kitty.kitty_free(result)

    def close(self):
        kitty.kitty_close(self.handle)


def load(path):
    library = c.CDLL(path)
    library.kitty_open.argtypes, library.kitty_open.restype = [c.c_char_p, c.c_char_p, c.c_void_p], c.c_size_t
    library.kitty_render.argtypes, library.kitty_render.restype = [c.c_size_t, c.c_char_p, c.c_size_t, c.c_char_p], c.POINTER(Result)
    library.kitty_free.argtypes, library.kitty_close.argtypes = [c.c_void_p], [c.c_size_t]
    return library


def failure(action):
    try:
        action()
    except ValueError as error:
        return str(error)
    return ""


if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))

path, layout, folder = sys.argv[1:]
kitty = load(path)
notes, documents = Template(layout), Template(pdf="a-2b")
jobs = {
    "note": lambda _: notes.render(b"<note>Ishmael</note>", set={"greeting": "Friend"}),
    "document": lambda _: documents.render(b"<document><p>Call me Ishmael.</p></document>"),
}
with ThreadPoolExecutor(6) as pool:
    for name, pdfs in {name: pool.map(job, range(15)) for name, job in jobs.items()}.items():
        (pdf,) = set(pdfs)
        pathlib.Path(folder, name + ".pdf").write_bytes(pdf)
assert "missing.klt" in failure(lambda: Template("missing.klt"))
assert "document.xml:1:" in failure(lambda: notes.render(b"<note>"))
notes.close()
documents.close()
