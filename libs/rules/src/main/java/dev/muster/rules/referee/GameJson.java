package dev.muster.rules.referee;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.beans.Introspector;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** How games' types become JSON, with no annotation on them. */
public final class GameJson {
  public static final JsonMapper MAPPER = builder(new JsonFactory()).build();

  private static final int MAX_MOVE_DEPTH = 32;

  /** For what players send. */
  static final JsonMapper STRICT =
      builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_MOVE_DEPTH).build())
                  .build())
          .enable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
              DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .changeDefaultNullHandling(nulls -> nulls.withContentNulls(Nulls.FAIL))
          .build();

  private GameJson() {}

  /** What {@code type} may be for a sealed interface or a record of one. */
  static List<String> typeNamesOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses())
            .flatMap(each -> typeNamesOf(each).stream())
            .toList()
        : List.of(nameOf(type));
  }

  private static String nameOf(Class<?> type) {
    return Introspector.decapitalize(type.getSimpleName());
  }

  private static JsonMapper.Builder builder(JsonFactory factory) {
    return JsonMapper.builder(factory)
        .annotationIntrospector(new SealedTypes())
        .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .changeDefaultVisibility(
            visibility -> visibility.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE));
  }

  /** Names the records of a sealed interface in a field {@code type}. */
  private static final class SealedTypes extends JacksonAnnotationIntrospector {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    private interface Typed {}

    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(
        MapperConfig<?> config, Annotated annotated) {
      return annotated instanceof AnnotatedClass type && isInSealedFamily(type.getRawType())
          ? JsonTypeInfo.Value.from(Typed.class.getAnnotation(JsonTypeInfo.class))
          : null;
    }

    @Override
    public String findTypeName(MapperConfig<?> config, AnnotatedClass type) {
      return nameOf(type.getRawType());
    }

    private static boolean isInSealedFamily(Class<?> type) {
      return type.isInterface()
          ? type.isSealed()
          : type.isRecord()
              && Stream.of(type.getInterfaces()).anyMatch(SealedTypes::isInSealedFamily);
    }
  }
}
