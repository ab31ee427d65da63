{{/* The volumes of a part by name, each mounted read-only at /mnt/NAME. Takes (list $ part). */}}
{{- define "muster.mounts" -}}
{{- $ := first . -}}
{{- if or $.Values.redis.passwordSecret (not $.Values.redis.url) }}
{{- $password := include "muster.redisPassword" $ | fromYaml }}
redis:
  secret: { secretName: {{ quote $password.name }}, items: [{ key: {{ $password.key }}, path: password }] }
{{- end }}
{{- with $.Values.redis.caSecret }}
redis-ca:
  secret: { secretName: {{ quote . }}, items: [{ key: ca.crt, path: ca.crt }] }
{{- end }}
{{- if and (eq (last .) "gateway") (include "muster.gatewayHasTls" $) }}
tls:
  secret: { secretName: {{ quote $.Values.tls.secretName }} }
{{- end }}
{{- if and (eq (last .) "turn") $.Values.games }}
games: {{ toJson $.Values.games }}
{{- end }}
{{- end }}

{{/* The plain variables of a part by name. Takes (list $ part). */}}
{{- define "muster.variables" -}}
{{- $ := first . -}}
{{- $settings := include "muster.settings" . | fromYaml -}}
{{- $mounts := include "muster.mounts" . | fromYaml -}}
JAVA_OPTS: {{ printf "-XX:MaxRAMPercentage=%v -XX:ActiveProcessorCount=%v %s" $settings.heapPercent $settings.cores $settings.javaOptions | trim | quote }}
MUSTER_LOG_FORMAT: {{ $.Values.logFormat }}
{{- if $.Values.redis.mayLoseWrites }}
MUSTER_REDIS_MAY_LOSE_WRITES: true
{{- end }}
{{- if $mounts.redis }}
MUSTER_REDIS_PASSWORD_FILE: /mnt/redis/password
{{- end }}
{{- if get $mounts "redis-ca" }}
MUSTER_REDIS_CA_FILE: /mnt/redis-ca/ca.crt
{{- end }}
{{- if $mounts.tls }}
MUSTER_TLS_CERT: /mnt/tls/tls.crt
MUSTER_TLS_KEY: /mnt/tls/tls.key
{{- end }}
{{- if $mounts.games }}
MUSTER_GAMES: /mnt/games
{{- end }}
{{- if eq (last .) "gateway" }}
MUSTER_ADMIN_ACCESS: {{ $.Values.admin.exposed | ternary "anywhere" "loopback" }}
MUSTER_PLAYGROUND: {{ $.Values.playground }}
MUSTER_DRAIN_DELAY: {{ $.Values.drainSeconds }}s
MUSTER_UNET_PORT: {{ $.Values.service.stockPorts }}
{{- with $.Values.trustedProxies }}
MUSTER_TRUSTED_PROXIES: {{ join "," . | quote }}
{{- end }}
{{- end }}
{{- end }}
