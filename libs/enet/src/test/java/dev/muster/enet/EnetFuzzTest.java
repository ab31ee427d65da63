package dev.muster.enet;

import static com.code_intelligence.jazzer.mutation.utils.PropertyConstraint.RECURSIVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.InRange;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import dev.muster.enet.Command.Ack;
import dev.muster.enet.Command.BandwidthLimit;
import dev.muster.enet.Command.Connect;
import dev.muster.enet.Command.Disconnect;
import dev.muster.enet.Command.Fragment;
import dev.muster.enet.Command.Ping;
import dev.muster.enet.Command.Reliable;
import dev.muster.enet.Command.ThrottleConfigure;
import dev.muster.enet.Command.Unreliable;
import dev.muster.enet.Command.Unsequenced;
import dev.muster.enet.Command.VerifyConnect;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EnetFuzzTest {
  private static final HostSettings SETTINGS = HostSettings.DEFAULT.withMaxMessageBytes(600);
  private static final List<Delivery> DELIVERIES = List.of(Delivery.values());
  private static final Connect CONNECT = new Connect(1, Terms.propose(0, 4, 1400, 7), 0);

  /** It compresses better than its answer does. */
  private static final Connect MOSTLY_ZEROS =
      new Connect(1, new Terms(0, 0, 0, 0, 0, 1, 0, 0, new Throttle.Tuning(0, 0, 0), 0), 0);

  /** A datagram's commands, and the time that passes after it. */
  record Step(byte[] commands, @InRange(min = 0, max = 3000) int waitMs) {}

  @MethodSource("connects")
  @FuzzTest
  void aStrangerGetsNoMoreBytesThanItSentAndIsForgotten(byte[] datagram) {
    var server = new Server();

    server.receive(datagram);
    server.pass(60_000);

    assertThat(server.sent.stream().mapToInt(reply -> reply.length).sum())
        .isLessThanOrEqualTo(datagram.length);
    assertThat(server.accepted).isEmpty();
    assertThat(server.host.peerCount()).isZero();
  }

  @MethodSource("conversations")
  @FuzzTest
  void aConnectionKeepsItsLimitsAndEndsWhateverItIsSent(
      byte @NotNull [] connect, @NotNull(constraint = RECURSIVE) List<Step> steps) {
    var server = new Server();
    if (!server.shakeHands(connect)) {
      return;
    }
    Recorder heard = server.accepted.getFirst();

    for (Step step : steps) {
      int before = heard.messages.size();
      server.receiveCommands(step.commands);
      // Long answers of each kind give the peer's acknowledgements and limits something to act on.
      for (var message : heard.messages.subList(before, heard.messages.size())) {
        int length = message.bytes().length;
        heard.connection.send(message.channel(), DELIVERIES.get(length % 4), new byte[20 * length]);
      }
      server.pass(step.waitMs);
    }
    server.pass(SETTINGS.timeoutMs());
    server.pass(SETTINGS.timeoutMs());

    assertThat(heard.messages)
        .allMatch(message -> message.bytes().length <= SETTINGS.maxMessageBytes());
    assertThat(heard.messages.stream().mapToInt(message -> message.bytes().length).sum())
        .isLessThanOrEqualTo(steps.stream().mapToInt(step -> step.commands.length).sum());
    assertThat(server.sent).allMatch(datagram -> datagram.length <= SETTINGS.mtu());
    assertThat(server.sent).noneMatch(datagram -> Tap.commandsIn(datagram, false, 0).isEmpty());
    assertThat(heard.ending).isNotNull();
    assertThat(server.host.peerCount()).isZero();
  }

  @MethodSource("texts")
  @FuzzTest
  void anyBytesSurviveTheRangeCoderAndNoneExpandPastTheLimit(byte[] bytes) {
    byte[] expanded = RangeCoder.expand(bytes, Terms.MAX_MTU);

    assertThat(expanded == null ? 0 : expanded.length).isLessThanOrEqualTo(Terms.MAX_MTU);
    assertThat(RangeCoder.expand(RangeCoder.compress(bytes), bytes.length)).isEqualTo(bytes);
  }

  static Stream<byte[]> connects() {
    var datagrams = new ArrayList<byte[]>();
    for (var framing : List.of(Framing.PLAIN, new Framing(true, false), new Framing(true, true))) {
      for (Connect connect : List.of(CONNECT, MOSTLY_ZEROS)) {
        var route = new Route(Tap.address(1), Datagram.NO_PEER, 0, 1400, framing);
        var out = new DatagramWriter(route, new Tap((_, bytes) -> datagrams.add(bytes)), 0);
        out.add(connect);
        out.send();
      }
    }
    return datagrams.stream();
  }

  static Stream<Arguments> conversations() {
    byte[] ten = new byte[10];
    return Stream.of(
            List.<Command>of(
                new Reliable(0, 2, new byte[100]),
                new Unreliable(0, 1, 1, ten),
                new Reliable(0, 1, ten),
                new Ack(0, 1, 0)),
            List.<Command>of(
                new Fragment(true, 1, 2, 1, 2, 1, 20, 10, ten),
                new Fragment(true, 1, 1, 1, 2, 0, 20, 0, ten)),
            List.<Command>of(
                new Fragment(false, 2, 0, 1, 2, 0, 20, 0, ten),
                new Fragment(false, 2, 0, 1, 2, 1, 20, 10, ten)),
            List.<Command>of(
                new BandwidthLimit(2, 1000, 0),
                new ThrottleConfigure(3, Throttle.Tuning.STOCK),
                new Unsequenced(3, 1, ten)),
            List.<Command>of(new Ping(2), new Disconnect(3, 0, true)))
        .map(commands -> commands.stream().map(command -> new Step(bytesOf(command), 50)).toList())
        .map(steps -> arguments(bytesOf(CONNECT), steps));
  }

  static Stream<byte[]> texts() {
    return Stream.of(
        "to be or not to be".getBytes(UTF_8),
        RangeCoder.compress(new byte[5000]),
        Recorder.numbered(1, 2000));
  }

  private static byte[] bytesOf(Command command) {
    ByteBuf out = Unpooled.buffer();
    Commands.write(command, out);
    return ByteBufUtil.getBytes(out);
  }

  private static final class Server {
    final List<byte[]> sent = new ArrayList<>();
    final List<Recorder> accepted = new ArrayList<>();
    final Host host =
        new Host(
            SETTINGS,
            new Tap((_, bytes) -> sent.add(bytes)),
            Recorder.acceptInto(accepted),
            new Random(1));
    private int addressee = Datagram.NO_PEER;
    private long nowMs;

    /** Returns false if that CONNECT is not answered in plain. */
    boolean shakeHands(byte[] connect) {
      receiveCommands(connect);
      Datagram answer =
          sent.isEmpty() ? null : Datagram.of(Unpooled.wrappedBuffer(sent.getFirst()));
      if (answer == null || answer.bytes().readableBytes() > Commands.CONNECT_BYTES) {
        return false;
      }
      Terms terms = ((VerifyConnect) Tap.commandsIn(sent.getFirst(), false, 0).getFirst()).terms();
      addressee = Datagram.addressee(terms.clientSession(), terms.peerId());
      receiveCommands(bytesOf(new Ack(Command.CONTROL_CHANNEL, 1, answer.sendTime())));
      return true;
    }

    void receiveCommands(byte[] commands) {
      receive(
          ByteBufUtil.getBytes(
              Unpooled.buffer()
                  .writeShort(Datagram.TIME_FLAG | addressee)
                  .writeShort(0)
                  .writeBytes(commands)));
    }

    void receive(byte[] datagram) {
      host.receive(Tap.address(1), Unpooled.wrappedBuffer(datagram), nowMs);
      pass(0);
    }

    void pass(int ms) {
      nowMs += ms;
      host.flush(nowMs);
      assertThat(host.nextDeadlineMs()).as("the next deadline").isGreaterThan(nowMs);
    }
  }
}
