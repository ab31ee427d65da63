# docs/deployment.md explains these. Only image.repository must be set.

image:
  # As given to helm/image.
  repository: ""
  # The chart's appVersion, unless set.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# HTTP and WebSocket are public only with one of these two.
tls:
  # A Secret of type kubernetes.io/tls. The ingress uses it if there is one, and otherwise the gateway.
  secretName: ""
# Go public without TLS, for a trial or behind a proxy of your own.
plainText: false

# CIDRs of the proxies whose X-Forwarded-For counts.
trustedProxies: []

# The public address. Changing `port` or `nodePort` replaces the Service.
service:
  type: LoadBalancer
  port: 4545
  # Chosen by Kubernetes, unless set.
  nodePort: null
  # Also open UDP 60000 and 4450, which RakNet and Unet games may have compiled in.
  stockPorts: false
  sessionAffinity: ClientIP
  loadBalancerClass: ""
  loadBalancerSourceRanges: []
  annotations: {}

# Carries HTTP and WebSocket. The Service above then has only UDP.
ingress:
  enabled: false
  host: ""
  className: ""
  annotations: {}

admin:
  # Serve the console and admin/… to everyone who has the token, and not only by port-forward.
  exposed: false
  # A Secret with the key `token`. Without it, one is generated.
  tokenSecret: ""

playground: false
logFormat: json

# How long a stopping gateway goes on serving, so that load balancers can notice.
drainSeconds: 10

# The source of a volume with game jars, such as {configMap: {name: my-games}}.
games: {}

# For every part, unless `parts` says otherwise.
defaults:
  replicas: 2
  # How many cores the JVM sizes its threads for, whatever the node has.
  cores: 2
  # The heap's share of the memory limit. The rest is for buffers and the JVM itself.
  heapPercent: 55
  javaOptions: ""
  resources:
    requests: { cpu: 100m, memory: 384Mi }
    limits: { memory: 1Gi }
  autoscaling:
    enabled: false
    maxReplicas: 10
    # The mean use of a pod to aim for. `replicas` is the minimum.
    cpu: 700m
  # More variables, such as MUSTER_LIMIT_CALLS.
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

parts:
  gateway: {}
  auth: {}
  lobby: {}
  realtime: {}
  turn: {}

redis:
  # Use this Redis and install none.
  url: ""
  # A Secret with the key `password`. Without it, the chart's own Redis gets a generated one.
  passwordSecret: ""
  # A Secret with the key `ca.crt`, for an outside Redis with a private authority.
  caSecret: ""
  # Use an outside Redis even if it does not sync every write to disk.
  mayLoseWrites: false

  # The rest is for the chart's own Redis.
  image: redis:8
  # Past this it refuses writes. Keep it at half of the limit, since rewriting the log takes a copy.
  maxMemory: 512mb
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 1Gi }
  # Kubernetes lets neither of these change after the install.
  storage: 8Gi
  storageClass: ""
  nodeSelector: {}
  tolerations: []

networkPolicy:
  enabled: true
  # Who may reach the gateway as its ingress. An empty list is anyone.
  ingressFrom: []
  # Who may scrape, if there is a ServiceMonitor.
  metricsFrom:
    - namespaceSelector: {}

monitoring:
  serviceMonitor: false
  dashboard: false
  # For both, if Prometheus or Grafana selects by label.
  labels: {}
