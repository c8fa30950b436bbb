"""The process around the nprec command: its signals, and a quick start and end."""

import gc
import signal
import sys

# A command uses little of what these import, and importing on first use saves a tenth of a small
# run. Other libraries may count on the side effects of their imports.
_LAZY_IMPORTERS = {"nprec_sql", "duckdb", "jinja2", "typer", *sys.stdlib_module_names}


def _may_wait(importer: str | None, *imported: object) -> bool:
    return str(importer).partition(".")[0] in _LAZY_IMPORTERS


def main() -> None:
    # DuckDB holds the data, so Python's collector would only slow the imports and the exit.
    gc.disable()
    sys.set_lazy_imports_filter(_may_wait)
    sys.set_lazy_imports("all")
    stops = []

    def stop(number: int, frame: object) -> None:
        stops.append(number)
        raise KeyboardInterrupt

    # A kill then unwinds as Ctrl-C does, and temporary files are removed.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), stop)
    try:
        from nprec_sql.core.connection import connect_ahead

        connect_ahead()
        from nprec_sql.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 128 + signal.SIGINT
    gc.freeze()
    sys.exit(128 + stops[0] if stops else code)


if __name__ == "__main__":
    main()
