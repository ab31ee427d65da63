package dev.muster.gateway;

import dev.muster.api.socket.CloseReason;
import dev.muster.cluster.Stage;
import dev.muster.cluster.StartupException;
import dev.muster.cluster.loop.Loops;
import dev.muster.gateway.http.HttpDoor;
import dev.muster.gateway.socket.Sockets;
import dev.muster.gateway.udp.Dialects;
import dev.muster.gateway.udp.UdpDoor;
import org.jspecify.annotations.Nullable;

/** Opens the gateway's port last of all, and closes it first. */
public final class Port extends Stage {
  /** Serves the same as the first, for clients that have this port compiled in. */
  private static final int SECOND_UDP_PORT = 60_000;

  private static final int UNET_PORT = 4450;

  private final int port;
  private final HttpDoor http;
  private final UdpDoor udp;
  private final UdpDoor secondUdp;
  private final @Nullable UdpDoor unetUdp;
  private final Sockets sockets;

  Port(GatewaySettings settings, HttpDoor http, Loops loops, Dialects dialects, Sockets sockets) {
    super(Stage.Order.PORT);
    this.port = settings.port();
    this.http = http;
    this.udp = new UdpDoor(port, settings.lan(), loops, dialects);
    this.secondUdp = new UdpDoor(SECOND_UDP_PORT, settings.lan(), loops, dialects);
    this.unetUdp =
        settings.unetPort() && port != UNET_PORT
            ? new UdpDoor(UNET_PORT, settings.lan(), loops, dialects)
            : null;
    this.sockets = sockets;
  }

  public static StartupException unavailable(String port, String flag, Exception cause) {
    String problem =
        String.valueOf(cause.getMessage()).contains("Permission denied")
            ? "needs more privileges"
            : "is in use";
    return new StartupException(
        "%s %s. Choose another with %s.".formatted(port, problem, flag), cause);
  }

  @Override
  protected void begin() {
    try {
      // TCP goes first: unlike the UDP sockets, it cannot be shared with another copy by mistake.
      http.open();
      udp.open();
    } catch (Exception e) { // Netty throws a BindException without declaring it.
      throw unavailable("Port " + port, "--port", e);
    }
    if (unetUdp != null && !unetUdp.openIfFree()) {
      throw new StartupException("UDP port 4450 is in use. Free it, or unset MUSTER_UNET_PORT.");
    }
    secondUdp.openIfFree();
  }

  @Override
  protected void end() {
    http.close();
    sockets.closeAll(
        CloseReason.UNAVAILABLE, "This gateway is stopping. Connect again, and resume.");
    udp.close();
    secondUdp.close();
    if (unetUdp != null) {
      unetUdp.close();
    }
  }
}
