# Copy this into your overlay, and name your Gateway and host. GKE rejects a route that sets `timeouts`,
# so balancer.yaml sets the limit.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: spades
spec:
  parentRefs:
    - {name: public, namespace: gateway}
  hostnames: [spades.example.com]
  rules:
    - backendRefs:
        - {name: spades-api, port: 80}
