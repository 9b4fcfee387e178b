# A stream lasts as long as its game, and the balancer would end it after 30 s.
apiVersion: networking.gke.io/v1
kind: GCPBackendPolicy
metadata:
  name: spades-api
spec:
  targetRef: {group: "", kind: Service, name: spades-api}
  default:
    timeoutSec: 86400
---
# The Gateway ignores the pods' own probes, and would ask for /.
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: spades-api
spec:
  targetRef: {group: "", kind: Service, name: spades-api}
  default:
    config:
      type: HTTP
      httpHealthCheck:
        requestPath: /readyz
