package dev.muster.standalone;

import dev.muster.cluster.StartupException;
import dev.muster.gateway.Port;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Ports on loopback, which is enough to find most clashes before the slow part of a start. */
final class Ports {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private Ports() {}

  static void requireFreeForTcp(int port, String flag) {
    if (port < 1 || port > 65535) {
      throw new StartupException("%s must be from 1 to 65535, not %d.".formatted(flag, port));
    }
    try {
      new ServerSocket(port, 1, LOOPBACK).close();
    } catch (IOException e) {
      throw Port.unavailable("Port " + port, flag, e);
    }
  }

  static void requireFreeForGateway(int port) {
    requireFreeForTcp(port, "--port");
    try {
      new DatagramSocket(port, LOOPBACK).close();
    } catch (IOException e) {
      throw Port.unavailable("UDP port " + port, "--port", e);
    }
  }

  static int free() throws IOException {
    try (var socket = new ServerSocket(0, 1, LOOPBACK)) {
      return socket.getLocalPort();
    }
  }
}
