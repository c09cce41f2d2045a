// Casts rays and samples points with the C# client, in a locale with decimal commas, and prints JSON.
using System;
using System.Globalization;
using System.Linq;
using System.Net;
using System.Text;
using System.Threading;
using Planetd;

static class PrintQueries
{
    // Takes the server.
    static void Main(string[] words)
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        var web = new WebClient { Proxy = null };
        Func<string, string> url = resource => new PlanetUrl(words[0], resource, 2).With("seed", 3).ToString();
        var rays = new PlanetRays().Add(new[] { 2, 0.5, 1e-7 }, new[] { -1.0, 0, 0 })
            .Add(new[] { 2.0, 0, 0 }, new[] { -1.0, 0, 0 }, 0.5).Add(new[] { 0, 1, -1.5 }, new[] { 0, -1, 1.5 }, 9);
        var hits = rays.Decode(web.UploadString(url("raycast"), rays.Body));
        var samples = new PlanetSamples("normal", "height", "cover").Add(36.5, 90).Add(1, 0.5, 0);
        var values = samples.Decode(web.UploadData(url("sample.bin"), Encoding.UTF8.GetBytes(samples.Body)));
        Console.Write(PlanetUrl.SpellJson(new object[]
        {
            hits.Select(hit => hit == null ? null : new object[]
                { hit.Distance, hit.Position, hit.Normal, hit.Lat, hit.Lon, hit.Height, hit.Water }),
            values,
            Enumerable.Range(0, 60).Select(i => PlanetTiles.At(new[] { i % 3 - 1.0, i % 4 - 1.5, i % 5 - 2 }, i % 21))
        }));
    }
}
