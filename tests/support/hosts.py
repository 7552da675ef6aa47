"""Starts the programs that host a lab, each on a free port of 127.0.0.1."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import nbformat

from support.page import LabPage


@contextmanager
def run_server(*arguments, url_pattern=r"http://127\.0\.0\.1:[1-9]\d*/", **options):
    """Run Python until it prints `url_pattern`. Yield the process, with `url` and `lines`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command = [sys.executable, "-u", *map(str, arguments)]
    # A background job inherits SIG_IGN for SIGINT.
    restore_sigint = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, preexec_fn=restore_sigint, **pipes, **options) as process:
        process.lines = []
        process.reader = threading.Thread(target=process.lines.extend, args=[process.stdout])
        try:
            for line in process.stdout:
                process.lines.append(line)
                if match := re.search(url_pattern, line):
                    break
            else:
                raise RuntimeError("".join(process.lines))
            process.url = match[0]
            process.reader.start()
            yield process
        finally:
            process.terminate()
            process.wait()
            if process.reader.is_alive():
                process.reader.join()


@contextmanager
def run_jupyterlab(directory, cells):
    """Yield the URL of a notebook with `cells`. Jupyter stores all its files in `directory`."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python"}
    nbformat.write(notebook, directory / "labs.ipynb")
    directory_variables = [
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
        "IPYTHONDIR",
    ]
    environment = os.environ | {name: str(directory / name.lower()) for name in directory_variables}
    overrides = directory / "jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    overrides.mkdir(parents=True)
    (overrides / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    token = secrets.token_hex()
    config = {
        "IdentityProvider": {"token": token},
        "ServerApp": {
            "ip": "127.0.0.1",
            "port": 0,
            "allow_root": True,
            "root_dir": str(directory),
            "jpserver_extensions": {"jupyter_lsp": False},
        },
        "LabApp": {
            "open_browser": False,
            "expose_app_in_browser": True,
            # These three would make network requests.
            "news_url": None,
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "extension_manager": "readonly",
        },
    }
    (directory / "config.json").write_text(json.dumps(config))
    command = ["-m", "jupyterlab", f"--config={directory / 'config.json'}"]
    with run_server(*command, env=environment) as server:
        yield f"{server.url}lab/tree/labs.ipynb?token={token}"


@contextmanager
def open_local_page(browser, **options):
    """Yield a page that fails the test on any error or any non-loopback request."""
    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 900}, **options) as context:
        context.set_default_timeout(30_000)
        external_url = re.compile(r"^(?!http://(127\.0\.0\.\d|localhost)[:/]|blob:|data:)")
        context.route(external_url, lambda route: (errors.append(route.request.url), route.abort()))
        context.on("weberror", lambda event: errors.append(event.error.stack))
        yield context.new_page()
    assert errors == [], errors


def wait_for_lab(page, container):
    """Return a `LabPage` for the lab in `container`, once it is in sync with Python."""
    lab = LabPage(page, None)
    lab.locator = container.locator
    container.locator("[data-lab] canvas").first.wait_for()
    wait_for_sync(lab)
    return lab


def wait_for_sync(lab):
    """Wait until Python has replied to all pending messages of `lab`."""
    lab.page.wait_for_function(
        """({ binding: { link, refreshing, jobQueue } }) =>
            link?.isHandshakeDone &&
            !(link.pendingMessage || link.throttleTimer || refreshing || jobQueue.pendingCount)""",
        arg=lab.locator("[data-lab]").element_handle(),
    )


class Notebook:
    """The notebook that is open in a JupyterLab page."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === "idle" """,
            timeout=90_000,
        )

    def run(self, index):
        self.page.evaluate(
            """(index) => {
                jupyterapp.shell.currentWidget.content.activeCellIndex = index;
                return jupyterapp.commands.execute("notebook:run-cell").then(() => {});
            }""",
            index,
        )
        return self.get_output(index)

    def get_output(self, index):
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] .jp-OutputArea')

    def get_lab(self, index):
        self.get_output(index).scroll_into_view_if_needed()
        return wait_for_lab(self.page, self.get_output(index))

    def evaluate_python(self, expression):
        """Evaluate `expression` in the kernel and return its value through JSON."""
        reply = self.page.evaluate(
            """async (value) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code: "", silent: true, user_expressions: { value } };
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))
