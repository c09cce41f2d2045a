// Put this and Planetd.cs in a Unity project. The renderer's material must use vertex colours.
using System.Collections;
using Planetd;
using UnityEngine;
using UnityEngine.Networking;
using UnityEngine.Rendering;

[RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
public class UnityPlanet : MonoBehaviour
{
    public string server = "http://127.0.0.1:8080", seed = "42";
    public float radius = 50;
    public int resolution = 96, edition = 1;

    public IEnumerator Start()
    {
        var url = new PlanetUrl(server, "planet.bin", edition)
            .With("seed", seed).With("radius", radius).With("resolution", resolution);
        using (var request = UnityWebRequest.Get(url.ToString()))
        {
            yield return request.SendWebRequest();
            if (request.result == UnityWebRequest.Result.Success)
                GetComponent<MeshFilter>().mesh = ToMesh(PlanetMesh.Decode(request.downloadHandler.data));
            else
                Debug.LogError(request.error + " " + request.downloadHandler.text);
        }
    }

    /// <summary>For a position or direction from sample, sites.json or props.json.</summary>
    public static Vector3 ToUnity(double[] xyz)
    {
        double[] flipped = PlanetMesh.FlipHandedness(xyz[0], xyz[1], xyz[2]);
        return new Vector3((float)flipped[0], (float)flipped[1], (float)flipped[2]);
    }

    /// <summary>Place a tile's or a patch's object at planet.Origin afterwards.</summary>
    public static Mesh ToMesh(PlanetMesh planet)
    {
        planet.ToLeftHanded();
        var vertices = new Vector3[planet.VertexCount];
        var normals = new Vector3[planet.VertexCount];
        var colors = new Color[planet.VertexCount];
        for (int i = 0, at = 0; i < planet.VertexCount; i++, at += 3)
        {
            vertices[i] = new Vector3(planet.Positions[at], planet.Positions[at + 1], planet.Positions[at + 2]);
            normals[i] = new Vector3(planet.Normals[at], planet.Normals[at + 1], planet.Normals[at + 2]);
            var color = new Color(planet.Colors[at] / 255f, planet.Colors[at + 1] / 255f, planet.Colors[at + 2] / 255f);
            colors[i] = QualitySettings.activeColorSpace == ColorSpace.Linear ? color.linear : color;
        }
        // The index format must be set before the triangles.
        return new Mesh
        {
            indexFormat = planet.VertexCount > 65535 ? IndexFormat.UInt32 : IndexFormat.UInt16,
            vertices = vertices,
            normals = normals,
            colors = colors,
            triangles = planet.Indices,
        };
    }
}
