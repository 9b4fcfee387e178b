# Cilium's Gateway calls as the entity `ingress`, which is in no namespace, so no NetworkPolicy can admit it.
apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata:
  name: spades-api
spec:
  endpointSelector:
    matchLabels:
      app.kubernetes.io/name: spades
      app.kubernetes.io/component: api
  ingress:
    - fromEntities: [ingress]
      toPorts:
        - ports:
            - {port: "8000", protocol: TCP}
