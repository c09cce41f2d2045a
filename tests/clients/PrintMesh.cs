// Fetches a .bin with the C# client, in a locale with decimal commas, and prints it as JSON.
using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using System.Net;
using System.Threading;
using Planetd;

static class PrintMesh
{
    static string List<T>(T[] values) where T : IConvertible
    {
        var invariant = CultureInfo.InvariantCulture;
        return "[" + string.Join(",", values.Select(value => value.ToDouble(invariant).ToString("R", invariant))) + "]";
    }

    // Takes the server, the resource, "left", "right", "url" or "v2", then names and numbers in turn;
    // or in place of those, "recipe" and then colours.
    static void Main(string[] words)
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        if (words[2] == "url")
        {
            Console.Write(new PlanetUrl(words[0], words[1]).With("camera", new[] { 0, 1.5, 2 })
                .With("attributes", new[] { "height", "biome" }));
            return;
        }
        if (words[2] == "recipe")
        {
            var layer = new Hashtable { { "type", "brushes" }, { "brush", new[] { "mesa", "hill" } }, { "weight", 0.25 } };
            var layers = new[] { layer, new Hashtable { { "type", "noise" }, { "main", true }, { "mask", null } } };
            Console.Write(new PlanetUrl(words[0], words[1]).With("palette", words.Skip(3).ToArray())
                .With("layers", layers).With("strokes", new string[0]));
            return;
        }
        if (words[2] == "v2")
        {
            Console.Write(new PlanetUrl(words[0], words[1], 2).With("preset", "blank"));
            return;
        }
        var url = new PlanetUrl(words[0], words[1]).With("seed", "a&b é").With("rivers", false);
        for (int i = 3; i < words.Length; i += 2)
        {
            double number;
            bool isNumber = double.TryParse(words[i + 1], NumberStyles.Float, CultureInfo.InvariantCulture, out number);
            url.With(words[i], isNumber ? (object)number : words[i + 1]);
        }
        var mesh = PlanetMesh.Decode(new WebClient { Proxy = null }.DownloadData(url.ToString()));
        if (words[2] == "left")
            mesh.ToLeftHanded();
        Console.WriteLine("{{\"positions\":{0},\"normals\":{1},\"colors\":{2},\"indices\":{3},\"origin\":{4},\"step\":{5}}}",
            List(mesh.Positions), List(mesh.Normals), List(mesh.Colors), List(mesh.Indices), List(mesh.Origin),
            mesh.Step.ToString("R", CultureInfo.InvariantCulture));
    }
}
