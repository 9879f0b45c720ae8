shader_type spatial;

// glTF's material on a crowd. sinew_mesh.gd fills in this text for each material: it adds render
// modes, and turns on the lines that begin with the mark of a feature that the material has.
#include "sinew_vat.gdshaderinc"

uniform vec4 base_color : source_color;
uniform vec4 emissive : source_color;
uniform float emissive_strength;
uniform float metallic;
uniform float roughness;
uniform float normal_scale;
uniform float occlusion_strength;
uniform float alpha_cutoff;

uniform sampler2D base_color_map : source_color;
uniform sampler2D emissive_map : source_color;
uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
// The rows of the base colour's texture transform, which all maps share.
uniform vec3 u_row;
uniform vec3 v_row;

void vertex() {
	VERTEX = sinew_play(INSTANCE_ID, INSTANCE_CUSTOM, UV2, VERTEX, NORMAL, TANGENT, BINORMAL);
	UV = vec2(dot(u_row, vec3(UV, 1.0)), dot(v_row, vec3(UV, 1.0)));
}

void fragment() {
	vec4 color = base_color;
	vec3 glow = emissive.rgb * emissive_strength;
	vec2 finish = vec2(metallic, roughness);
	//base_color_map: color *= texture(base_color_map, UV);
	//vertex_colors: color *= COLOR;
	//emissive_map: glow *= texture(emissive_map, UV).rgb;
	//metallic_roughness_map: finish *= texture(metallic_roughness_map, UV).bg;
	//normal_map: NORMAL_MAP = texture(normal_map, UV).rgb;
	//normal_map: NORMAL_MAP_DEPTH = normal_scale;
	//occlusion_map: AO = mix(1.0, texture(occlusion_map, UV).r, occlusion_strength);
	//mask: if (color.a < alpha_cutoff) { discard; }
	//blend: ALPHA = color.a;
	ALBEDO = color.rgb;
	EMISSION = glow;
	METALLIC = finish.x;
	ROUGHNESS = finish.y;
}
