"""Turns each wheel in /site into a pack: the bytecode of the modules that a chapter's work loads.

stdlib.txt lists what they import of the standard library.
"""

import io
import zlib
from importlib import import_module

from packing import SITE, compiled, imported, imported_stdlib, install, module_of, pack, read


def use_libraries() -> None:
    """Much is imported only on first use."""
    import numpy as np
    import sympy as sp
    from tqdm import tqdm

    list(tqdm([], file=io.StringIO()))
    np.unique(np.cov(np.random.default_rng(1).normal(size=(2, 2))))
    import_module("numpy.typing")
    n, x = sp.symbols("n x", positive=True)
    sp.latex(sp.simplify(sp.Matrix([[1, x], [0, 2]]) ** n))
    sp.QQ.old_poly_ring(x)
    sp.solve(x**2 - 0.5)
    sp.limit(sp.expand_func(sp.binomial(n, 3)) * (1 - x / n) ** n / n**3, n, sp.oo)
    sp.integrate(x ** sp.Rational(3, 2) * sp.exp(-x), (x, 0, sp.oo))
    sp.summation(n / 2**n, (n, 1, sp.oo))


wheels = sorted(SITE.glob("*.whl"))
for wheel in wheels:
    install(wheel)
use_libraries()
for wheel in wheels:
    library, whole = wheel.name.split("-")[0], read(wheel)
    used = imported(whole)
    # A module's source has to exist, but is not read.
    files = {name: b"" if name.endswith(".py") else data for name, data in used.items()}
    modules = {module_of(name) for name in whole if name.endswith((".py", ".so"))}
    files[f"{library}/modules.txt"] = "\n".join(sorted(modules)).encode()
    content = pack(files | compiled(used, has_docstrings=True))
    (SITE / f"{library}.pack").write_bytes(zlib.compress(content))
    wheel.unlink()
(SITE / "stdlib.txt").write_text("\n".join(imported_stdlib()))
