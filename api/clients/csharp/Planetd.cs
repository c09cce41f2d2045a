// Builds planetd's URLs and decodes its .bin planets, tiles and patches. Needs no Unity.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Text.RegularExpressions;

namespace Planetd
{
    /// <summary>A resource's URL, spelled the same in every locale.</summary>
    public sealed class PlanetUrl
    {
        // These take JSON. Elsewhere, a list of words is written with commas.
        static readonly Regex JsonParameters =
            new Regex("^(layers|strokes|palette|points|rays)$", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant);

        readonly string path;
        readonly List<string> pairs = new List<string>();

        /// <param name="resource">A path under /v1/, such as "planet.bin", or a link from a reply.</param>
        public PlanetUrl(string server, string resource) : this(server, resource, 1) { }

        /// <param name="edition">That of a recipe which names none.</param>
        public PlanetUrl(string server, string resource, int edition)
        {
            path = server.TrimEnd('/') + "/v" + edition + "/" + resource.TrimStart('.', '/');
        }

        /// <param name="value">Text, a number, a bool, or lists and dictionaries of those.</param>
        public PlanetUrl With(string name, object value)
        {
            pairs.Add(name + "=" + Uri.EscapeDataString(Spell(name, value)));
            return this;
        }

        static string Spell(string name, object value)
        {
            if (value is string || !(value is IEnumerable))
                return SpellScalar(value);
            if (JsonParameters.IsMatch(name))
                return SpellJson(value);
            var words = new List<string>();
            foreach (object item in (IEnumerable)value)
                words.Add(item as string);
            return words.Contains(null) ? SpellJson(value) : string.Join(",", words);
        }

        static string SpellScalar(object value)
        {
            return value is double || value is float
                ? ((IFormattable)value).ToString("R", CultureInfo.InvariantCulture)
                : Convert.ToString(value, CultureInfo.InvariantCulture);
        }

        internal static string SpellJson(object value)
        {
            if (value == null || value is bool)
                return value == null ? "null" : (bool)value ? "true" : "false";
            if (value is string || value is Enum)
                return "\"" + Regex.Replace(value.ToString(), @"[\x00-\x1F""\\]",
                    found => "\\u" + ((int)found.Value[0]).ToString("x4")) + "\"";
            if (!(value is IEnumerable))
                return SpellScalar(value);
            var items = new List<string>();
            if (value is IDictionary)
            {
                foreach (DictionaryEntry member in (IDictionary)value)
                    items.Add(SpellJson(SpellScalar(member.Key)) + ":" + SpellJson(member.Value));
                return "{" + string.Join(",", items) + "}";
            }
            foreach (object item in (IEnumerable)value)
                items.Add(SpellJson(item));
            return "[" + string.Join(",", items) + "]";
        }

        public override string ToString()
        {
            return pairs.Count == 0 ? path : path + (path.Contains("?") ? "&" : "?") + string.Join("&", pairs);
        }
    }

    /// <summary>Right-handed, with north along +Y, until ToLeftHanded. Lengths are metres.</summary>
    public sealed class PlanetMesh
    {
        /// <summary>x, y, z. Positions are relative to Origin, which is 0 for a whole planet.</summary>
        public float[] Positions, Normals;
        public double[] Origin = new double[3];
        /// <summary>sRGB red, green, blue; and ids in planet.json's legend.</summary>
        public byte[] Colors, Biomes;
        public int[] Indices;
        /// <summary>Heights, or a piece's coordinates, are true to half a Step.</summary>
        public double Radius, Step;

        public int VertexCount { get { return Biomes.Length; } }

        /// <summary>Negates X, as glTFast does. It converts any position or direction in a JSON
        /// reply to Unity's axes, and also converts Unity's back for a query.</summary>
        public static double[] FlipHandedness(double x, double y, double z)
        {
            return new[] { -x, y, z };
        }

        /// <summary>For Unity: negates X and reverses the triangles.</summary>
        public PlanetMesh ToLeftHanded()
        {
            for (int i = 0; i < Positions.Length; i += 3)
            {
                Positions[i] = -Positions[i];
                Normals[i] = -Normals[i];
            }
            for (int i = 0; i < Indices.Length; i += 3)
                Array.Reverse(Indices, i + 1, 2);
            Origin = FlipHandedness(Origin[0], Origin[1], Origin[2]);
            return this;
        }

        /// <exception cref="InvalidDataException">The file is damaged.</exception>
        public static PlanetMesh Decode(byte[] file)
        {
            Check(file.Length >= 36 && Word(file, 0) == 0x544E4C50, "is not planetd's");
            Check(file[4] == 1 && file[5] == 0, "is of a version newer than this decoder");
            Check(Crc32(file, file.Length - 4) == Word(file, file.Length - 4), "is damaged or cut short");
            var mesh = new PlanetMesh { Radius = Real(file, 16), Step = Real(file, 24) };
            if (file[6] == 3)
                mesh.ReadPiece(file);
            else
                mesh.ReadPlanet(file);
            for (int i = 0; i < mesh.Normals.Length; i += 3)
            {
                double x = mesh.Normals[i], y = mesh.Normals[i + 1], z = mesh.Normals[i + 2];
                double length = Math.Sqrt(x * x + y * y + z * z);
                for (int axis = 0; axis < 3 && length > 0; axis++)
                    mesh.Normals[i + axis] = (float)(mesh.Normals[i + axis] / length);
            }
            return mesh;
        }

        static void Check(bool sound, string fault = "is malformed")
        {
            if (!sound)
                throw new InvalidDataException("The .bin file " + fault + ".");
        }

        static int Word(byte[] bytes, int at)
        {
            Check(at >= 0 && at <= bytes.Length - 4);
            return bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | bytes[at + 3] << 24;
        }

        static double Real(byte[] bytes, int at)
        {
            return BitConverter.Int64BitsToDouble((long)Word(bytes, at + 4) << 32 | (Word(bytes, at) & 0xFFFFFFFFL));
        }

        static int Residual(int code)
        {
            return (code >> 1 & int.MaxValue) ^ -(code & 1);
        }

        static int Crc32(byte[] bytes, int size)
        {
            uint crc = uint.MaxValue;
            for (int i = 0; i < size; i++)
            {
                crc ^= bytes[i];
                for (int bit = 0; bit < 8; bit++)
                    crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
            }
            return (int)~crc;
        }

        static byte[] Inflate(byte[] file, int start, int size)
        {
            Check(size >= 0 && size <= file.Length - start);
            var inflated = new MemoryStream();
            using (var stream = new DeflateStream(new MemoryStream(file, start, size), CompressionMode.Decompress))
                stream.CopyTo(inflated);
            return inflated.ToArray();
        }

        void Allocate(long vertices, long triangles, int fileSize)
        {
            // Deflate shrinks nothing by more than 1032 times, so a small file cannot claim much memory.
            Check(vertices > 0 && triangles > 0 && vertices + triangles <= 1032L * fileSize);
            Positions = new float[3 * vertices];
            Normals = new float[3 * vertices];
            Colors = new byte[3 * vertices];
            Biomes = new byte[vertices];
            Indices = new int[3 * triangles];
        }

        void ReadPiece(byte[] file)
        {
            Allocate(Word(file, 8), Word(file, 12), file.Length);
            Origin = new[] { Real(file, 32), Real(file, 40), Real(file, 48) };
            byte[] codes = Inflate(file, 56, file.Length - 60);
            int at = 0;
            Func<int> next = () =>
            {
                for (int shift = 0, code = 0; ; shift += 7)
                {
                    Check(at < codes.Length);
                    code |= (codes[at] & 127) << shift;
                    if (codes[at++] < 128)
                        return Residual(code);
                }
            };
            for (int channel = 0; channel < 10; channel++)
                for (int i = 0, value = 0, change = 0; i < VertexCount; i++)
                {
                    change = next() + (channel < 3 ? change : 0);
                    value += change;
                    if (channel < 3) Positions[3 * i + channel] = (float)(value * Step);
                    else if (channel < 6) Normals[3 * i + channel - 3] = value;
                    else if (channel < 9) Colors[3 * i + channel - 6] = (byte)value;
                    else Biomes[i] = (byte)value;
                }
            for (int i = 0; i < Indices.Length; i++)
            {
                Indices[i] = next() + (i < 6 ? 0 : Indices[i - 6]);
                Check(Indices[i] >= 0 && Indices[i] < VertexCount);
            }
        }

        void ReadPlanet(byte[] file)
        {
            int n = Word(file, 8), rows = Word(file, 12), at = 32;
            Check(file[6] < 3 && n > 0 && n <= 8192 && rows > 0 && rows <= 65536);
            var grid = new Grid(file[6], file[7] == 1, n);
            Allocate(grid.VertexCount, 2L * grid.VertexCount - 4, file.Length);
            for (int first = 0; first < VertexCount; first += n * rows, at += 4 + Word(file, at))
                ReadBlock(Inflate(file, at + 4, Word(file, at)), first, Math.Min(n * rows, VertexCount - first), grid);
            grid.Connect(this);
        }

        void ReadBlock(byte[] planes, int first, int count, Grid grid)
        {
            Check(planes.Length >= 5 * count);
            var values = new int[4, count];
            for (int plane = 0, n = grid.N, used = 5 * count; plane < 4; plane++)
                for (int i = 0; i < count; i++)
                {
                    int code = planes[plane * count + i];
                    if (plane == 0)
                        code = Residual(code < 255 ? code : Word(planes, (used += 4) - 4));
                    bool inRow = i % n > 0;
                    values[plane, i] = code + (inRow ? values[plane, i - 1] : 0) +
                        (i < n ? 0 : values[plane, i - n] - (inRow ? values[plane, i - n - 1] : 0));
                }
            for (int i = 0; i < count; i++)
            {
                grid.Place(first + i, Radius + values[0, i] * Step, Positions);
                for (int channel = 0; channel < 3; channel++)
                    Colors[3 * (first + i) + channel] = (byte)(values[2, i] + (channel == 1 ? 0 : values[channel + 1, i]));
            }
            Array.Copy(planes, 4 * count, Biomes, first, count);
        }
    }

    /// <summary>The directions and triangles of a whole planet, which its file leaves out.</summary>
    sealed class Grid
    {
        public readonly int N, VertexCount;
        readonly int sheets, ring;
        readonly bool cube;
        readonly double[] eased;
        readonly double[][][] corners;

        public Grid(int topology, bool gnomonic, int n)
        {
            N = n;
            sheets = new[] { 10, 6, 4 }[topology];
            ring = new[] { 5, 3, 4 }[topology];
            cube = topology == 1;
            VertexCount = sheets * n * n + 2;
            eased = new double[n + 1];
            for (int steps = 0; steps <= n; steps++)
            {
                double w = (double)steps / n, u = 2 * w - 1;
                eased[steps] = !cube ? w - (topology == 0 ? 0.1875 : 0.375) * w * w * w
                    : gnomonic ? w : (1 + u / Math.Sqrt(1.75 - 0.75 * u * u)) / 2;
            }
            double side = cube ? 1 : 0;
            double[] north = { side, 1, side }, south = { -side, -1, -side };
            corners = new double[sheets][][];
            for (int k = 0; k < sheets; k++)
                corners[k] = k < ring
                    ? new[] { Corner(0, k), sheets == ring ? south : Corner(1, k), north, Corner(0, k + 1) }
                    : new[] { Corner(1, k), south, Corner(0, k + 1), Corner(1, k + 1) };
        }

        double[] Corner(int lower, int k)
        {
            double sign = 1 - 2 * lower;
            if (cube)
            {
                double[] corner = { sign, sign, sign };
                corner[(k + 1 + 2 * lower) % 3] = -sign;
                return corner;
            }
            double angle = 2 * Math.PI * (k + 0.5 * lower) / ring, y = sheets == ring ? 0 : Math.Sqrt(0.2);
            double across = Math.Sqrt(1 - y * y);
            return new[] { across * Math.Cos(angle), sign * y, -across * Math.Sin(angle) };
        }

        public void Place(int vertex, double distance, float[] positions)
        {
            int pole = vertex - sheets * N * N, sheet = pole < 0 ? vertex / N / N : pole * (sheets - 1);
            int i = pole < 0 ? vertex % N : pole * N, j = pole < 0 ? vertex / N % N : N - i;
            double a = cube ? 1 - eased[i] - eased[j] : eased[N - Math.Max(i, j)];
            double b = eased[cube ? i : Math.Max(i - j, 0)], c = eased[cube ? j : Math.Max(j - i, 0)];
            double d = cube ? 0 : eased[Math.Min(i, j)];
            double[][] at = corners[sheet];
            double x = a * at[0][0] + b * at[1][0] + c * at[2][0] + d * at[3][0];
            double y = a * at[0][1] + b * at[1][1] + c * at[2][1] + d * at[3][1];
            double z = a * at[0][2] + b * at[1][2] + c * at[2][2] + d * at[3][2];
            distance /= Math.Sqrt(x * x + y * y + z * z);
            positions[3 * vertex] = (float)(x * distance);
            positions[3 * vertex + 1] = (float)(y * distance);
            positions[3 * vertex + 2] = (float)(z * distance);
        }

        // Column and row run to N: a sheet's far edges belong to its neighbours.
        int Vertex(int sheet, int i, int j)
        {
            int bottom = sheets - ring, next = (sheet + 1) % ring;
            if (i < N && j < N) return (sheet * N + j) * N + i;
            if (i == 0 && sheet < ring) return VertexCount - 2;
            if (j == 0 && sheet >= bottom) return VertexCount - 1;
            if (i < N) return sheet < ring ? Vertex(next, 0, N - i) : Vertex(next, i, 0);
            return sheet < bottom ? Vertex(sheet + ring, 0, j) : Vertex(bottom + next, N - j, 0);
        }

        static void AddFace(PlanetMesh mesh, params int[] face)
        {
            float[] at = mesh.Positions;
            for (int k = 0; k < face.Length; k++)
                for (int axis = 0; axis < 3; axis++)
                {
                    int here = 3 * face[k], next = 3 * face[(k + 1) % face.Length];
                    int last = 3 * face[(k + face.Length - 1) % face.Length], p = (axis + 1) % 3, q = (axis + 2) % 3;
                    double area = (double)(at[next + p] - at[here + p]) * (at[last + q] - at[here + q]) -
                        (double)(at[next + q] - at[here + q]) * (at[last + p] - at[here + p]);
                    mesh.Normals[here + axis] += (float)(area / (mesh.Radius * mesh.Radius));
                }
        }

        // Fills the indices, and sums the normals.
        public void Connect(PlanetMesh mesh)
        {
            for (int cell = 0; cell < sheets * N * N; cell++)
            {
                int sheet = cell / N / N, i = cell % N, j = cell / N % N;
                int a = Vertex(sheet, i, j), b = Vertex(sheet, i + 1, j);
                int c = Vertex(sheet, i + 1, j + 1), d = Vertex(sheet, i, j + 1);
                bool turned = cube && (2 * i < N) != (2 * j < N);
                (turned ? new[] { a, b, d, d, b, c } : new[] { a, c, d, a, b, c }).CopyTo(mesh.Indices, 6 * cell);
                if (cube)
                {
                    AddFace(mesh, a, b, c, d);
                    continue;
                }
                AddFace(mesh, a, c, d);
                AddFace(mesh, a, b, c);
            }
        }
    }
}
