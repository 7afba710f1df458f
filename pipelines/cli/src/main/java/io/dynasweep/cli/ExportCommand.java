package io.dynasweep.cli;

import io.dynasweep.beam.run.RunDirectory;
import io.dynasweep.item.DynamoJson;
import io.dynasweep.item.Item;
import io.dynasweep.item.Json;
import io.dynasweep.item.PlainJson;
import io.dynasweep.outcome.Reason;
import io.dynasweep.outcome.Summary;
import io.dynasweep.table.Scope;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Write the items of a scope to files, one to a line.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  dynasweep export --table orders --output backup",
      "  dynasweep export --table orders --where \"total > 100\" --output large --format json"
    })
final class ExportCommand extends ReadJob {
  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "A directory with no *.json files in it yet.")
  String output = "";

  @Option(
      names = "--format",
      paramLabel = "dynamodb-json|json",
      description =
          "dynamodb-json (the default) is exact; json turns sets into arrays and binaries into base64.")
  String format = "dynamodb-json";

  @Override
  int execute() {
    UsageException.unless(
        List.of("dynamodb-json", "json").contains(format),
        "Bad --format: expected dynamodb-json or json");
    boolean plain = format.equals("json");
    Scope scope = scope();
    Pipeline pipeline = newPipeline();
    RunDirectory directory = new RunDirectory(output);
    UsageException.unless(
        directory.list("*.json").isEmpty(),
        output
            + " already holds *.json files, which a load would mix with the new ones. Choose an empty directory.");
    PCollection<String> lines =
        items(pipeline, scope)
            .apply(
                "Lines",
                MapElements.into(TypeDescriptors.strings())
                    .via(
                        item ->
                            plain ? Json.text(PlainJson.write(item.toMap())) : typedLine(item)));
    lines.apply("export", TextIO.write().to(directory.resolve("items")).withSuffix(".json"));
    long count = run(lines.apply(Count.globally())).get(0);
    print(
        new Summary(Map.of(Reason.WRITTEN, count), 0, 0, 0, null)
            .toJson()
            .put("count", count)
            .without(List.of("reasons", "readUnits", "writeUnits")),
        Map.of("exported", count));
    return 0;
  }

  private static String typedLine(Item item) {
    return Json.written(
        out -> {
          out.writeStartObject();
          out.writeFieldName("Item");
          DynamoJson.write(item, out);
          out.writeEndObject();
        });
  }
}
