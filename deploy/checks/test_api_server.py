"""The guide's overlay on a real Kubernetes API server with its controllers. With no nodes, no pod runs."""

import json
import re
import secrets
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.processes import ROOT, Process, eventually, free_port

GUIDE = (ROOT / "docs" / "operations" / "kubernetes.md").read_text()
# No package has these kinds' own definitions. Each stand-in takes any fields.
STAND_IN = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {plural}.{group}
  annotations: {{api-approved.kubernetes.io: unapproved}}
spec:
  group: {group}
  scope: Namespaced
  names: {{kind: {kind}, plural: {plural}}}
  versions:
    - name: {version}
      served: true
      storage: true
      schema: {{openAPIV3Schema: {{type: object, x-kubernetes-preserve-unknown-fields: true}}}}
"""
OTHER_KINDS = [
    ("gateway.networking.k8s.io", "v1", "HTTPRoute", "httproutes"),
    ("networking.gke.io", "v1", "GCPBackendPolicy", "gcpbackendpolicies"),
    ("networking.gke.io", "v1", "HealthCheckPolicy", "healthcheckpolicies"),
    ("cilium.io", "v2", "CiliumNetworkPolicy", "ciliumnetworkpolicies"),
]
GKE, CILIUM = "kubernetes-gke", "kubernetes-cilium"


class Cluster:
    def __init__(self, folder, stack):
        self._folder, config = folder, folder / "kubeconfig"
        store, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        port, token, key = free_port(), secrets.token_hex(16), folder / "signing.key"
        subprocess.run(["openssl", "genrsa", "-out", key], check=True)
        (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
        server = {"server": f"https://127.0.0.1:{port}", "certificate-authority": "api/apiserver.crt"}
        entries = {
            "clusters": [{"name": "it", "cluster": server}],
            "users": [{"name": "it", "user": {"token": token}}],
            "contexts": [{"name": "it", "context": {"cluster": "it", "user": "it", "namespace": "spades"}}],
        }
        config.write_text(json.dumps(entries | {"current-context": "it"}))

        def start(name, command):
            stack.enter_context(Process(command.split(), folder / name))

        start(
            "etcd",
            f"""etcd --listen-client-urls={store} --advertise-client-urls={store} --listen-peer-urls={peers}
            --initial-advertise-peer-urls={peers} --initial-cluster=default={peers}""",
        )
        start(
            "api",
            f"""kube-apiserver --etcd-servers={store} --bind-address=127.0.0.1 --advertise-address=127.0.0.1
            --secure-port={port} --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24
            --cert-dir=. --token-auth-file=../tokens --authorization-mode=RBAC
            --service-account-issuer=spades --service-account-key-file={key}
            --service-account-signing-key-file={key}""",
        )
        eventually(lambda: self.attempt("get --raw /readyz").returncode == 0, 300)
        start(
            "controllers",
            f"""kube-controller-manager --kubeconfig={config} --secure-port=0 --leader-elect=false
            --controllers=deployment,replicaset,serviceaccount,disruption,horizontalpodautoscaling""",
        )

    def attempt(self, command, text=None):
        kubectl = ["kubectl", "--kubeconfig=kubeconfig", "--cache-dir=cache", *command.split()]
        return subprocess.run(kubectl, cwd=self._folder, input=text, capture_output=True, text=True)

    def do(self, command, text=None):
        done = self.attempt(f"--warnings-as-errors {command}", text)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def get(self, what):
        return json.loads(self.do(f"get {what} --output json"))["items"]


@pytest.fixture(scope="module", params=["kubernetes", GKE, CILIUM])
def cluster(request, tmp_path_factory):
    folder, base = tmp_path_factory.mktemp("cluster"), request.param
    shutil.copytree(ROOT / "deploy", folder, dirs_exist_ok=True)
    (overlay := folder / "production").mkdir()
    shutil.copy(folder / (GKE if base == GKE else "kubernetes") / "route.yaml", overlay)
    of_the_guide = re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1]
    (overlay / "kustomization.yaml").write_text(of_the_guide.replace("../kubernetes", f"../{base}"))
    with ExitStack() as stack:
        cluster = Cluster(folder, stack)
        for group, version, kind, plural in OTHER_KINDS:
            definition = STAND_IN.format(group=group, version=version, kind=kind, plural=plural)
            cluster.do("create --filename -", definition)
        cluster.do("wait --for condition=established --timeout 2m customresourcedefinitions --all")
        cluster.do("create namespace spades")
        cluster.do("label namespace spades pod-security.kubernetes.io/enforce=restricted")
        cluster.do("create secret generic spades --from-literal SPADES_SECRET_KEY=any")
        cluster.do("apply --validate=strict --kustomize production")
        eventually(lambda: len(cluster.get("pods")) == 4)
        yield cluster


def pods_of(cluster, labels):
    selector = ",".join(f"{name}={value}" for name, value in labels.items())
    return sorted(pod["metadata"]["name"].split("-")[1] for pod in cluster.get(f"pods --selector {selector}"))


def test_the_restricted_standard_admits_our_pods_and_refuses_a_plain_one(cluster):
    assert pods_of(cluster, {"app.kubernetes.io/name": "spades"}) == ["api", "api", "worker", "worker"]
    assert 'violates PodSecurity "restricted' in cluster.attempt("run plain --image spades").stderr


def test_every_pod_has_the_overlays_image_and_settings(cluster):
    for pod in cluster.get("pods"):
        (container,) = pod["spec"]["containers"]
        assert container["image"].startswith("registry.example.com/spades:")
        settings = container["envFrom"][0]["configMapRef"]["name"]
        (found,) = cluster.get(f"configmaps --field-selector metadata.name={settings}")
        assert {"SPADES_CORS_ORIGINS", "SPADES_METRICS_PORT"} <= set(found["data"])


def test_the_route_leads_to_the_api_pods(cluster):
    (route,), (service,) = cluster.get("httproutes"), cluster.get("services")
    (port,) = service["spec"]["ports"]
    assert route["spec"]["rules"][0]["backendRefs"] == [{"name": "spades-api", "port": port["port"]}]
    assert pods_of(cluster, service["spec"]["selector"]) == ["api", "api"]


def test_each_policy_and_budget_covers_its_pods(cluster):
    assert {
        policy["metadata"]["name"]: set(pods_of(cluster, policy["spec"]["podSelector"]["matchLabels"]))
        for policy in cluster.get("networkpolicies")
    } == {"spades": {"api", "worker"}, "spades-api": {"api"}, "spades-worker": {"worker"}}
    eventually(lambda: [each["status"]["expectedPods"] for each in cluster.get("pdb")] == [2, 2])


@pytest.mark.parametrize("cluster", [GKE], indirect=True)
def test_googles_balancer_is_let_in_and_is_given_its_limits_outside_the_route(cluster):
    (route,), (service,), (settings,) = map(cluster.get, ("httproutes", "services", "configmaps"))
    assert "timeouts" not in route["spec"]["rules"][0]
    targets = [each["spec"]["targetRef"] for each in cluster.get("gcpbackendpolicies,healthcheckpolicies")]
    assert [target["name"] for target in targets] == [service["metadata"]["name"]] * 2
    (policy,) = cluster.get("networkpolicies --field-selector metadata.name=spades-api")
    assert [list(source) for source in policy["spec"]["ingress"][0]["from"]] == [["ipBlock"]] * 2
    assert settings["data"]["SPADES_TRUSTED_PROXIES"] == "2"


@pytest.mark.parametrize("cluster", [CILIUM], indirect=True)
def test_ciliums_gateway_is_let_in_to_the_apis_own_port(cluster):
    (policy,) = cluster.get("ciliumnetworkpolicies")
    assert pods_of(cluster, policy["spec"]["endpointSelector"]["matchLabels"]) == ["api", "api"]
    (api,) = cluster.get("deployments --field-selector metadata.name=spades-api")
    ports = {
        each["name"]: each["containerPort"]
        for each in api["spec"]["template"]["spec"]["containers"][0]["ports"]
    }
    assert policy["spec"]["ingress"][0]["toPorts"][0]["ports"][0]["port"] == str(ports["http"])


def test_applying_it_again_changes_nothing(cluster):
    assert cluster.do("diff --kustomize production") == ""
