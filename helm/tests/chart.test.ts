import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { helm, Release, type Yaml } from "./chart.ts";

const PARTS = ["auth", "gateway", "lobby", "realtime", "turn"];
const OUTSIDE_REDIS = "rediss://:secret@redis.example:6380";
const EXTRAS = [
  "ingress.enabled=true,ingress.host=play.example,tls.secretName=cert",
  "trustedProxies={10.0.0.0/8,fd00::/8},networkPolicy.ingressFrom[0].ipBlock.cidr=10.0.0.0/8",
  "monitoring.serviceMonitor=true,monitoring.dashboard=true,monitoring.labels.release=watch",
  "defaults.autoscaling.enabled=true,parts.turn.autoscaling.enabled=false",
  "parts.lobby.env.MUSTER_LOBBY_COUNT=1000000,games.configMap.name=jars",
  "redis.url=rediss://redis.example,redis.passwordSecret=mine,redis.caSecret=ca,redis.mayLoseWrites=true",
  "admin.exposed=true,admin.tokenSecret=ours",
];

const [basic, tls, plain, extras] = await Promise.all([
  Release.with(),
  Release.with(`tls.secretName=cert,redis.url=${OUTSIDE_REDIS}`),
  Release.with("plainText=true,service.port=443,service.nodePort=30443,service.stockPorts=true"),
  Release.with(...EXTRAS),
]);

describe("helm", { concurrency: true }, () => {
  test("finds nothing to lint", async () => {
    assert.match(await helm(["lint", "--strict"], ...EXTRAS), /0 chart\(s\) failed/);
  });

  for (const [fault, values, message] of [
    ["no image", "image.repository=", /Set image.repository/],
    ["an ingress without TLS", "ingress.enabled=true,ingress.host=a", /Set tls.secretName/],
    ["a misspelt value", "plaintext=true", /plaintext/],
  ] as const) {
    test(`refuses ${fault}`, () => assert.rejects(Release.with(values), { stderr: message }));
  }
});

test("an image alone gives every part and a Redis that keeps each write", () => {
  const redis = basic.pod("redis").containers[0];

  assert.deepEqual(
    basic.all("Deployment").map(({ spec }) => spec.template.spec.containers[0].args),
    PARTS.map((part) => ["up", "--only", part]),
  );
  assert.match(redis.args.join(" "), /--appendonly yes --appendfsync always .* noeviction/);
  assert.equal(basic.get("StatefulSet", "redis").spec.volumeClaimTemplates.length, 1);
  assert.equal(atob(basic.get("Secret").data["redis-url"]), "redis://muster-redis:6379");
});

test("an outside Redis is one value, and its password shows in no pod", () => {
  assert.deepEqual(tls.all("StatefulSet"), []);
  assert.equal(atob(tls.get("Secret").data["redis-url"]), OUTSIDE_REDIS);
  assert.doesNotMatch(JSON.stringify(tls.objects), /secret@|muster-redis|PASSWORD_FILE/);
});

test("every container is unprivileged, read-only and bounded", () => {
  for (const pod of [...PARTS, "redis"]
    .map((part) => basic.pod(part))
    .concat(basic.get("Pod", "test").spec)) {
    assert.equal(pod.securityContext.runAsNonRoot, true);
    assert.equal(pod.automountServiceAccountToken, false);
    for (const container of [...pod.containers, ...(pod.initContainers ?? [])]) {
      assert.ok(container.resources.limits.memory && container.resources.requests.cpu);
      assert.deepEqual(container.securityContext, {
        allowPrivilegeEscalation: false,
        readOnlyRootFilesystem: true,
        capabilities: { drop: ["ALL"] },
      });
    }
  }
});

test("each part surges, spreads, has a budget, and stays ready while Redis is away", () => {
  for (const part of PARTS) {
    const { strategy, selector } = basic.get("Deployment", part).spec;
    const { containers, topologySpreadConstraints, enableServiceLinks } = basic.pod(part);

    assert.deepEqual(strategy.rollingUpdate, { maxSurge: 1, maxUnavailable: 0 });
    assert.deepEqual(topologySpreadConstraints[0].labelSelector, selector);
    assert.deepEqual(basic.get("PodDisruptionBudget", part).spec.selector, selector);
    for (const probe of ["startupProbe", "readinessProbe", "livenessProbe"]) {
      assert.equal(containers[0][probe].httpGet.path, "/livez");
    }
    assert.match(basic.env(part).JAVA_OPTS, /-XX:MaxRAMPercentage=55 /);
    assert.equal(enableServiceLinks, false, "they would overwrite MUSTER_PORT");
  }
});

test("a gateway has time to drain", () => {
  const delay = Number.parseInt(basic.env("gateway").MUSTER_DRAIN_DELAY, 10);

  assert.ok(delay > 0 && basic.pod("gateway").terminationGracePeriodSeconds > delay + 10);
});

test("HTTP is public only with TLS or with plain text chosen by name", () => {
  assert.deepEqual(basic.routed, ["UDP 4545"]);
  assert.deepEqual(basic.admitted, ["UDP 4545"]);
  assert.deepEqual(tls.routed, ["TCP 4545", "UDP 4545"]);
  assert.deepEqual(tls.admitted, ["UDP 4545", "TCP 4545"]);
  assert.deepEqual(plain.routed, ["TCP 443", "UDP 443", "UDP 60000", "UDP 4450"]);
  assert.deepEqual(plain.admitted, ["UDP 4545", "UDP 60000", "UDP 4450", "TCP 4545"]);
});

test("TLS ends at the gateway, or else at an ingress that nobody can go around", () => {
  assert.equal(
    tls.volumeAt("gateway", tls.env("gateway").MUSTER_TLS_KEY).secret.secretName,
    "cert",
  );
  assert.doesNotMatch(JSON.stringify(tls.pod("turn")), /cert/);

  assert.deepEqual(extras.get("Ingress").spec.tls, [
    { secretName: "cert", hosts: ["play.example"] },
  ]);
  assert.equal(extras.env("gateway").MUSTER_TLS_KEY, undefined);
  assert.deepEqual(extras.routed, ["UDP 4545"]);
  assert.deepEqual(extras.admitted, ["UDP 4545"]);
});

test("the console, the playground and forwarded addresses are off until asked for", () => {
  assert.equal(tls.env("gateway").MUSTER_ADMIN_ACCESS, "loopback");
  assert.equal(tls.env("gateway").MUSTER_PLAYGROUND, "false");
  assert.equal(tls.env("gateway").MUSTER_TRUSTED_PROXIES, undefined);
  assert.equal(extras.env("gateway").MUSTER_ADMIN_ACCESS, "anywhere");
  assert.equal(extras.env("gateway").MUSTER_TRUSTED_PROXIES, "10.0.0.0/8,fd00::/8");
});

test("a UDP client keeps its address and its gateway", () => {
  assert.partialDeepStrictEqual(basic.publicService.spec, {
    externalTrafficPolicy: "Local",
    sessionAffinity: "ClientIP",
  });
});

test("no upgrade edits two ports of one number in place", () => {
  const [first, withTls, moved, udpOnly] = [basic, tls, plain, extras].map(
    (release) => release.publicService,
  );
  const numbers = plain.pod("gateway").containers[0].ports.map((port: Yaml) => port.containerPort);

  assert.deepEqual(withTls, first, "TLS leaves the Service, and so the address, as it is");
  assert.deepEqual(
    [first, moved, udpOnly].map((service) => service.metadata.name),
    ["muster-public-4545", "muster-public-443-30443", "muster-udp-4545"],
  );
  assert.deepEqual(numbers, [...new Set(numbers)]);
});

test("secrets are random unless the operator names some", () => {
  for (const key of ["admin-token", "redis-password"]) {
    assert.match(atob(basic.get("Secret").data[key]), /^\w{43}$/);
    assert.notEqual(basic.get("Secret").data[key], plain.get("Secret").data[key]);
  }

  const env = extras.env("gateway");
  assert.deepEqual(Object.keys(extras.get("Secret").data), ["redis-url"]);
  assert.deepEqual(env.MUSTER_ADMIN_TOKEN.secretKeyRef, { name: "ours", key: "token" });
  assert.equal(
    extras.volumeAt("gateway", env.MUSTER_REDIS_PASSWORD_FILE).secret.secretName,
    "mine",
  );
  assert.equal(extras.volumeAt("gateway", env.MUSTER_REDIS_CA_FILE).secret.secretName, "ca");
  assert.equal(env.MUSTER_REDIS_MAY_LOSE_WRITES, "true");
});

test("only the parts reach Redis, and they reach each other on any TCP port", () => {
  const [toRedis] = basic.get("NetworkPolicy", "redis").spec.ingress;
  const [toParts, ...others] = basic.get("NetworkPolicy").spec.ingress;

  assert.deepEqual(toRedis.from[0].podSelector.matchExpressions[0].values, PARTS);
  assert.deepEqual(toParts.ports, [{ protocol: "TCP" }]);
  assert.deepEqual(others, []);
});

test("a part's own values win, and an autoscaler owns its count", () => {
  assert.deepEqual(basic.all("HorizontalPodAutoscaler"), []);
  assert.equal(extras.get("HorizontalPodAutoscaler", "lobby").spec.minReplicas, 2);
  assert.equal(extras.get("Deployment", "lobby").spec.replicas, undefined);
  assert.equal(extras.get("Deployment", "turn").spec.replicas, 2);
  assert.equal(extras.env("lobby").MUSTER_LOBBY_COUNT, "1000000");
  assert.equal(extras.env("auth").MUSTER_LOBBY_COUNT, undefined);
});

test("game jars are mounted where the turn service looks", () => {
  assert.equal(extras.volumeAt("turn", extras.env("turn").MUSTER_GAMES).configMap.name, "jars");
});

test("monitoring is an option, and its dashboard shows only this release", () => {
  const monitor = extras.get("ServiceMonitor");
  const [json] = Object.values<string>(extras.get("ConfigMap", "dashboard").data);
  const queries = JSON.parse(json ?? "").panels.flatMap((panel: Yaml) => panel.targets);

  assert.deepEqual([...basic.all("ServiceMonitor"), ...basic.all("ConfigMap")], []);
  assert.equal(monitor.metadata.labels.release, "watch");
  assert.equal(monitor.spec.endpoints[0].port, extras.get("Service", "turn").spec.ports[0].name);
  assert.ok(queries.length > 10);
  for (const { expr } of queries) assert.match(expr, /\{namespace="[^"]+",job=~"muster-\(auth\|/);
});
