"""The files that a first visit may fetch before Deal works. A browser test checks this list."""

LATER = (
    "static/python/edge-*",
    "static/python/rest-*",
    "static/vendor/codemirror/*",
    "static/vendor/uplot/*",
    "static/html/*",
    "static/terms.json",
    "static/*/terms.*",
    "*LICENSE*",
)


def first_download(site):
    manual = site / "manual"
    files = (path for path in site.rglob("*") if path.is_file() and manual not in path.parents)
    return [path for path in files if not any(map(path.match, LATER))]
