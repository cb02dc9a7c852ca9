"""Runs in the lender's tab in place of main.py, and starts the app in other tabs."""

import asyncio
import gc
import sys

import js
from pyodide.ffi import create_proxy, register_js_module

TIED_TO_A_TAB = {"js", "page"}


def start_in(window, main_source):
    for name in list(sys.modules):
        if name.partition(".")[0] in TIED_TO_A_TAB:
            del sys.modules[name]
    # Earlier pages are held by their listeners, so searching them for garbage only costs time.
    gc.freeze()
    register_js_module("js", window)
    exec(main_source, {"__name__": "__main__"})


def stop():
    """The rest of what the app was doing ends with its document."""
    for task in asyncio.all_tasks(asyncio.get_event_loop()):
        task.cancel()


def count_objects(source):
    """Those made since the app last started that are still held, once `source` has run."""
    exec(source, {})
    gc.collect()
    return len(gc.get_objects())


js.python = create_proxy(sys.modules[__name__])
