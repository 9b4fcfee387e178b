"""The base of the receivers and proxies that run in a test's own process."""

import threading
from http.server import ThreadingHTTPServer


class ThreadedServer(ThreadingHTTPServer):
    """Serves on a free loopback port until its `with` block ends. The handler need not speak HTTP."""

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
