import os
import sys


def wrap_marian(folder, script):
    """An environment whose marian-decoder is `script`, in which `real` runs the real one."""
    program = folder / "marian-decoder"
    program.write_text(f'#!/bin/sh\nreal() {{ "{sys.executable}" -m pymarian decode "$@"; }}\n{script}\n')
    program.chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
