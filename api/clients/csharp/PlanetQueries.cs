// Finds tiles, builds the bodies of planetd's raycast and sample.bin, and reads their replies. POST a
// body to a PlanetUrl that holds the recipe. Needs Planetd.cs, and no Unity.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text.RegularExpressions;

namespace Planetd
{
    public static class PlanetTiles
    {
        /// <summary>The tile under a point in planet space, as "tiles/px/16/5/9": add ".glb", ".bin"
        /// or "/props.json".</summary>
        public static string At(double[] point, int level)
        {
            double largest = Math.Max(Math.Abs(point[0]), Math.Max(Math.Abs(point[1]), Math.Abs(point[2])));
            if (!(largest > 0) || double.IsInfinity(largest))
                throw new ArgumentException("The point has no direction.", "point");
            if (level < 0 || level > 20)
                throw new ArgumentOutOfRangeException("level", "It must be from 0 to 20.");
            double x = point[0] / largest, y = point[1] / largest, z = point[2] / largest;
            return Math.Abs(x) == 1 ? Spell(x > 0 ? "px" : "nx", level, -x * z, -y)
                : Math.Abs(y) == 1 ? Spell(y > 0 ? "py" : "ny", level, x, y * z)
                : Spell(z > 0 ? "pz" : "nz", level, z * x, -y);
        }

        static string Spell(string face, int level, double a, double b)
        {
            return "tiles/" + face + "/" + level + "/" + IndexOf(a, 1 << level) + "/" + IndexOf(b, 1 << level);
        }

        static int IndexOf(double a, int count)
        {
            double u = a * Math.Sqrt(1.75 / (1 + 0.75 * a * a));
            return Math.Min((int)((u + 1) / 2 * count), count - 1);
        }
    }

    /// <summary>In planet space, which is right-handed. Lengths are metres.</summary>
    public sealed class PlanetHit
    {
        public double Distance, Lat, Lon, Height;
        public double[] Position, Normal;
        public bool Water;
    }

    public sealed class PlanetRays
    {
        readonly List<Hashtable> rays = new List<Hashtable>();

        public PlanetRays Add(double[] origin, double[] direction, double length = double.PositiveInfinity)
        {
            var ray = new Hashtable { { "origin", origin }, { "direction", direction } };
            if (!double.IsPositiveInfinity(length))
                ray["length"] = length;
            rays.Add(ray);
            return this;
        }

        /// <summary>JSON, for "raycast".</summary>
        public string Body { get { return "{\"rays\":" + PlanetUrl.SpellJson(rays) + "}"; } }

        /// <summary>One for each ray: null where it hit nothing.</summary>
        /// <exception cref="InvalidDataException">It is not the reply to these rays.</exception>
        public PlanetHit[] Decode(string reply)
        {
            var hits = new List<PlanetHit>();
            foreach (Match found in Regex.Matches(reply, @"null|\{""distance"":[^}]*\}"))
            {
                string hit = found.Value;
                hits.Add(hit == "null" ? null : new PlanetHit
                {
                    Distance = Numbers(hit, "distance")[0],
                    Lat = Numbers(hit, "lat")[0],
                    Lon = Numbers(hit, "lon")[0],
                    Height = Numbers(hit, "height")[0],
                    Position = Numbers(hit, "position"),
                    Normal = Numbers(hit, "normal"),
                    Water = hit.Contains("\"water\":true")
                });
            }
            if (!reply.StartsWith("{\"hits\":", StringComparison.Ordinal) || hits.Count != rays.Count)
                throw new InvalidDataException("This is not the reply to these rays.");
            return hits.ToArray();
        }

        static double[] Numbers(string hit, string name)
        {
            string list = Regex.Match(hit, "\"" + name + @""":\[?([-+.,\deE]*\d)").Groups[1].Value;
            return Array.ConvertAll(list.Split(','), number => double.Parse(number, CultureInfo.InvariantCulture));
        }
    }

    public sealed class PlanetSamples
    {
        readonly string[] fields;
        readonly List<double[]> points = new List<double[]>();

        public PlanetSamples(params string[] fields)
        {
            this.fields = fields.Length > 0 ? fields : new[] { "height" };
        }

        /// <param name="point">A latitude and a longitude, or a direction's x, y and z.</param>
        public PlanetSamples Add(params double[] point)
        {
            points.Add(point);
            return this;
        }

        /// <summary>JSON, for "sample.bin".</summary>
        public string Body
        {
            get { return PlanetUrl.SpellJson(new Hashtable { { "fields", fields }, { "points", points } }); }
        }

        static int ColumnsOf(string field)
        {
            field = field.Trim().ToLowerInvariant();
            return field == "cover" ? 9 : field == "position" || field == "normal" || field == "color" ? 3 : 1;
        }

        /// <summary>Each field's values, point by point: a normal's are x, y, z, x, y, z...</summary>
        /// <exception cref="InvalidDataException">It is not the reply to these points.</exception>
        public Dictionary<string, float[]> Decode(byte[] reply)
        {
            int count = points.Count, at = 0, columns = 0;
            foreach (string field in fields)
                columns += ColumnsOf(field);
            if (reply.Length != 4L * count * columns)
                throw new InvalidDataException("This is not the reply to these points.");
            var result = new Dictionary<string, float[]>();
            foreach (string field in fields)
            {
                int width = ColumnsOf(field);
                float[] values = result[field] = new float[width * count];
                for (int i = 0; i < values.Length; i++, at += 4)
                    values[i % count * width + i / count] = BitConverter.ToSingle(reply, at);
            }
            return result;
        }
    }
}
