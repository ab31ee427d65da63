package dev.muster.cluster.call;

import com.google.common.base.Ascii;
import dev.muster.api.CallException;
import dev.muster.api.ErrorCode;
import dev.muster.api.Json;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validator;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Reads and checks the arguments of a call. Its errors name an argument, but never its value. */
public final class Arguments {
  private static final int MAX_QUOTED_LENGTH = 40;

  /** Refuses unknown arguments, since a misspelt {@code password} would leave a room open. */
  private static final JsonMapper MAPPER =
      Json.MAPPER
          .rebuild()
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addHandler(new AllowKey())
          .build();

  private final Validator validator;

  public Arguments(Validator validator) {
    this.validator = validator;
  }

  public <T> T read(byte[] arguments, Class<T> type) {
    T value;
    try {
      value = MAPPER.readValue(arguments, type);
    } catch (JacksonException e) {
      throw unreadable(e);
    }
    if (value == null) {
      throw unreadable(null);
    }
    var violations = validator.validate(value);
    if (!violations.isEmpty()) {
      throw invalid(violations);
    }
    return value;
  }

  public static JsonNode readTree(byte[] json) {
    try {
      return MAPPER.readTree(json);
    } catch (JacksonException e) {
      throw unreadable(e);
    }
  }

  public static CallException invalid(Collection<? extends ConstraintViolation<?>> violations) {
    return ErrorCode.BAD_REQUEST.because(
        violations.stream()
            .map(violation ->
                "'%s' %s.".formatted(violation.getPropertyPath(), violation.getMessage()))
            .sorted()
            .collect(Collectors.joining(" ")));
  }

  private static CallException unreadable(@Nullable JacksonException error) {
    return ErrorCode.BAD_REQUEST.because(
        switch (error) {
          case UnrecognizedPropertyException e ->
              "There is no argument '%s'. There are: %s."
                  .formatted(
                      Ascii.truncate(e.getPropertyName(), MAX_QUOTED_LENGTH, "..."),
                      e.getKnownPropertyIds());
          case StreamConstraintsException _ ->
              "The JSON is nested deeper than %d levels, or has an overlong name or number."
                  .formatted(Json.MAX_DEPTH);
          case InvalidFormatException e when e.getTargetType().isEnum() && !e.getPath().isEmpty() ->
              "'%s' must be one of %s."
                  .formatted(
                      e.getPath().getLast().getPropertyName(),
                      Json.text(e.getTargetType().getEnumConstants()));
          case JacksonException e when !e.getPath().isEmpty() && e instanceof DatabindException ->
              "'%s' has the wrong type, or is out of range."
                  .formatted(e.getPath().getFirst().getPropertyName());
          case null, default -> "Expected one JSON object.";
        });
  }

  /** Any call may carry a {@code key}, which matters only where repeating it would do harm. */
  private static final class AllowKey extends DeserializationProblemHandler {
    @Override
    public boolean handleUnknownProperty(
        DeserializationContext context,
        JsonParser parser,
        ValueDeserializer<?> deserializer,
        Object target,
        String name) {
      boolean allowed = name.equals("key");
      if (allowed) {
        parser.skipChildren();
      }
      return allowed;
    }
  }
}
