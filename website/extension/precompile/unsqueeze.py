"""The activities' `sitecustomize`: it replaces the zip file that it is in by the one in there.

Python runs it as it starts, when only built-in modules can be imported.
"""

import _lzma
import sys

zipped = next(entry for entry in sys.path if entry.endswith(".zip"))
importer = sys.path_importer_cache[zipped]
content = _lzma.LZMADecompressor().decompress(importer.get_data("all.xz"))
with open(zipped, "wb") as archive:  # noqa: PTH123
    archive.write(content)
del content
importer.invalidate_caches()
