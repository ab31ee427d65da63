package dev.muster.realtime.room;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.CallException;
import dev.muster.api.ErrorCode;
import dev.muster.api.Failure;
import dev.muster.api.frame.StateFrame;
import dev.muster.api.link.Content;
import dev.muster.api.link.SeatStatus;
import dev.muster.api.room.RoomEvent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the states that members send, and passes on those that stand. */
final class StateIntake {
  private final Room room;

  /** Only where states begin with a position. */
  private final @Nullable Movement movement;

  StateIntake(Room room) {
    this.room = room;
    movement =
        room.settings.hasPositions() ? new Movement(room.settings.rules(), room.record) : null;
  }

  void take(Member sender, Seat seat, byte[] state) {
    try {
      update(sender, seat, state);
      room.scope.flush(sender);
    } catch (CallException e) {
      seat.warn(e.failure());
    }
  }

  /** A bad entry costs the frame nothing else. The sender is warned of the first. */
  void take(Member sender, Seat seat, List<StateFrame.Read> entries) {
    Failure first = null;
    for (StateFrame.Read entry : entries) {
      try {
        update(room.spawns.ownedBy(sender, entry.entity()), seat, entry.state());
      } catch (CallException e) {
        first = requireNonNullElse(first, e.failure());
      }
    }
    room.scope.flush(sender);
    if (first != null) {
      seat.warn(first);
    }
  }

  /** Keeps a state without passing it on, as one that the room's last owner has sent already. */
  void restore(Entity entity, byte[] state) {
    entity.state = movement == null ? state : movement.move(entity, state, room.clock.loop.nowMs());
  }

  private void update(Entity entity, Seat seat, byte[] state) {
    int length = room.settings.stateBytes();
    if (length != 0 && state.length != length) {
      throw ErrorCode.BAD_REQUEST.because(
          "States in this room have %d bytes, not %d.".formatted(length, state.length));
    }
    restore(entity, state);
    room.scope.onState(entity);
    if (!Arrays.equals(entity.state, state)) {
      seat.tell(new SeatStatus.Amended(entity.entity(), state, entity.state));
      seat.send(
          new Content.Notice(
              new RoomEvent.Corrected(entity.entity(), entity.x, entity.y).toJson()));
    }
  }
}
