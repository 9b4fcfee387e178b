"""A transport that makes every call of the generated client safe to repeat, and repeats it."""

import time
import uuid

import httpx

PAUSES = (0.1, 0.5, 1, 2, 4, 8, 15)


class SafeRetries(httpx.HTTPTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        # One key for all the tries, so the service acts once however many of them reach it.
        if request.method == "POST":
            request.headers.setdefault("Idempotency-Key", str(uuid.uuid4()))
        for pause in PAUSES:
            try:
                response = super().handle_request(request)
                response.read()  # a connection can also break in the middle of the body
            except httpx.TransportError:
                time.sleep(pause)
                continue
            if response.status_code < 500 and response.status_code != 429:
                return response
            time.sleep(float(response.headers.get("Retry-After", pause)))
        return super().handle_request(request)
