package dev.muster.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.muster.api.Limits;
import dev.muster.api.frame.ClientFrame;
import dev.muster.api.link.Content;
import dev.muster.api.link.ToGateway;
import dev.muster.api.link.ToRealtime;
import dev.muster.cluster.discovery.Instance;
import dev.muster.cluster.link.Link;
import dev.muster.cluster.link.Links;
import dev.muster.cluster.loop.Loop;
import dev.muster.cluster.loop.Loops;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksTest extends OnRedis {
  private static final ClusterSettings SETTINGS =
      new ClusterSettings(
          Set.of(),
          InetAddress.getLoopbackAddress(),
          "127.0.0.1",
          false,
          false,
          Set.of(),
          Duration.ZERO,
          2);

  private final Loops loops = new Loops(SETTINGS);
  private final List<ToGateway> echoes = new CopyOnWriteArrayList<>();
  private final AtomicInteger accepted = new AtomicInteger();
  private final AtomicInteger closedEnds = new AtomicInteger();
  private Node node;
  private Links links;

  @BeforeEach
  void listenAndEcho() {
    node = node().join();
    links = new Links(SETTINGS, loops, node.discovery, node.secrets);
    links.listen((loop, link) -> {
      accepted.incrementAndGet();
      return receiver(message ->
          link.send(
              new ToGateway.Direct(
                  message.seat() * 10 + loop.index(),
                  new Content.Packet(
                      true,
                      ((ClientFrame.Packet) ((ToRealtime.Frame) message).frame()).payload()))));
    });
  }

  @AfterEach
  void stop() {
    loops.close();
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "true, 1", "false, 0", "false, 1"})
  void messagesCrossInOrderInMemoryAndOverTcp(boolean sameProcess, int farLoop) throws Exception {
    var instance =
        new Instance(
            sameProcess ? node.discovery.selfId() : "other",
            Set.of(),
            "127.0.0.1",
            0,
            links.ports(),
            false);
    Loop loop = loops.all().getFirst();

    var link =
        loop.executor()
            .submit(() -> {
              var dialled = links.dial(loop, instance, farLoop, receiver(echoes::add));
              IntStream.range(0, 1000)
                  .forEach(seat ->
                      dialled.send(
                          new ToRealtime.Frame(
                              seat,
                              new ClientFrame.Packet(
                                  0, false, 0, true, new byte[lengthFor(seat)]))));
              return dialled;
            })
            .get();
    await().until(() -> echoes.size() == 1000);
    loop.execute(link::close);

    for (int seat = 0; seat < 1000; seat++) {
      var echo = (ToGateway.Direct) echoes.get(seat);
      assertThat(echo.seat()).isEqualTo(seat * 10 + farLoop);
      assertThat(echo.content().bytes()).hasSize(lengthFor(seat));
    }
    await().until(() -> closedEnds.get() == 2);
  }

  @Test
  void aCallerWithoutTheSecretIsHungUpOn() throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), links.ports().getFirst())) {
      socket.getOutputStream().write(("muster-link/1 " + "x".repeat(43)).getBytes(UTF_8));

      assertThat(socket.getInputStream().read()).isEqualTo(-1);
      assertThat(accepted).hasValue(0);
    }
  }

  private static int lengthFor(int seat) {
    return seat % 300 == 0 ? Limits.MAX_PACKET_BYTES : seat;
  }

  private <M> Link.Receiver<M> receiver(Consumer<M> onMessage) {
    return new Link.Receiver<>() {
      @Override
      public void receive(M message) {
        onMessage.accept(message);
      }

      @Override
      public void onClosed() {
        closedEnds.incrementAndGet();
      }
    };
  }
}
