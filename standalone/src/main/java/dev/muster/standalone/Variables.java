package dev.muster.standalone;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.ObjectArrays;
import dev.muster.cluster.ClusterSettings;
import dev.muster.cluster.StartupException;
import dev.muster.gateway.GatewaySettings;
import dev.muster.gateway.http.HttpSettings;
import dev.muster.gateway.limit.LimitSettings;
import dev.muster.lobby.LobbySettings;
import dev.muster.turn.TurnSettings;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.util.unit.DataSize;
import picocli.CommandLine.Option;

/**
 * The environment's variables. Spring passes over a misspelt one, and reads a bare number as
 * milliseconds or bytes.
 */
final class Variables {
  private static final String PREFIX = "MUSTER_";
  private static final Pattern IN_FLAG = Pattern.compile("(?<=env:)\\w+");

  /** Those that muster.properties gives another name, and those of other commands. */
  private static final Map<String, Class<?>> OTHERS =
      Map.of(
          "MUSTER_APPS",
          Set.class,
          "MUSTER_DRAIN_DELAY",
          Duration.class,
          "MUSTER_LOG_CALLS",
          String.class,
          "MUSTER_URL",
          URI.class);

  private Variables() {}

  /** Throws for a number that lacks its unit. Returns the names that mean nothing. */
  static List<String> check(Map<String, String> environment) {
    Map<String, Class<?>> types = types();
    environment.forEach((name, value) -> {
      Class<?> type = types.get(name);
      if ((type == Duration.class || type == DataSize.class)
          && value.strip().matches("[1-9]\\d*")) {
        throw new StartupException(
            "%s needs a unit, as in %s."
                .formatted(name, type == Duration.class ? "30s, 30m, 30h or 30d" : "256MB or 1GB"));
      }
    });
    return environment.keySet().stream()
        .filter(name -> name.startsWith(PREFIX) && !types.containsKey(name))
        .sorted()
        .toList();
  }

  /** Says what is wrong with a setting, by its variable's name. */
  static String explain(BindException error) {
    String name = nameOf(error.getName().toString());
    Class<?> type = types().get(name);
    return type != null && type.isEnum()
        ? "%s must be one of %s."
            .formatted(name, Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT))
        : "%s is not valid: %s"
            .formatted(
                type == null ? "A setting" : name, Throwables.getRootCause(error).getMessage());
  }

  private static Map<String, Class<?>> types() {
    var types = new HashMap<>(OTHERS);
    for (Field flag :
        ObjectArrays.concat(
            Options.class.getDeclaredFields(), Storage.class.getDeclaredFields(), Field.class)) {
      if (flag.getAnnotation(Option.class) instanceof Option option) {
        IN_FLAG
            .matcher(option.defaultValue())
            .results()
            .forEach(name -> types.put(name.group(), flag.getType()));
      }
    }
    for (Class<?> settings :
        List.of(
            ClusterSettings.class,
            GatewaySettings.class,
            HttpSettings.class,
            LimitSettings.class,
            LobbySettings.class,
            TurnSettings.class)) {
      String prefix = requireNonNull(settings.getAnnotation(ConfigurationProperties.class)).value();
      for (RecordComponent setting : settings.getRecordComponents()) {
        types.put(
            nameOf(prefix + "." + DataObjectPropertyName.toDashedForm(setting.getName())),
            setting.getType());
      }
    }
    return types;
  }

  private static String nameOf(String property) {
    String name = property.replaceAll("[.-]", "_").toUpperCase(Locale.ROOT);
    String shorter = name.replace("_CLUSTER", "");
    return OTHERS.containsKey(shorter) ? shorter : name;
  }
}
