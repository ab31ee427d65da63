package dev.muster.standalone;

import com.google.common.net.InetAddresses;
import dev.muster.gateway.GatewaySettings;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What a process prints once it serves. */
final class Banner {
  private Banner() {}

  static String of(Options options, boolean isNew) {
    if (!options.parts().contains(Part.GATEWAY)) {
      return "Muster is ready: "
          + options.parts().stream().map(Part::toString).collect(Collectors.joining(", "));
    }
    var lines = new ArrayList<String>();
    lines.add("Muster is ready on port %d, TCP and UDP".formatted(options.port));
    for (InetAddress address :
        options.lan ? reachableAddresses() : List.of(InetAddress.getLoopbackAddress())) {
      String host =
          InetAddresses.toUriString(address).replaceFirst("%[^]]*", "") + ":" + options.port;
      lines.add("  http://%1$s   ws://%1$s/v1/socket   ENet %1$s".formatted(host));
    }
    if (!options.lan) {
      lines.add("  Only this machine can connect. Add --lan to let others in.");
    }
    Path data = options.storage.data.toAbsolutePath().normalize();
    if (isNew) {
      lines.add("  There was no data in %s, so it starts with none.".formatted(data));
    }
    lines.add(
        "  Open that in a browser. The console is at /console, and the API reference at /api.");
    lines.add("  The operator token is in " + data.resolve(DataFolder.TOKEN_FILE));
    return String.join("\n", lines);
  }

  /** IPv4 first, and loopback last. */
  static List<InetAddress> reachableAddresses() {
    return GatewaySettings.localAddresses().stream()
        .filter(address -> !address.isLinkLocalAddress())
        .sorted(
            Comparator.comparing(InetAddress::isLoopbackAddress)
                .thenComparing(address -> address instanceof Inet6Address))
        .toList();
  }
}
