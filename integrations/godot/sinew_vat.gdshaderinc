// Plays a crowd, as docs/bake-format.md describes, in what the shading languages of Godot 3 and 4
// have in common. That has no structs, so two frames of a clip are a matrix whose columns are
// (first, second, factor, 0), the clip's scale, and its zero.

uniform sampler2D sinew_table;
// The table's first four texels, which every vertex would otherwise fetch many times.
uniform vec4 sinew_kind;
uniform vec4 sinew_shape;
uniform vec4 sinew_records;
uniform vec4 sinew_rig;
uniform sampler2DArray sinew_motion;
uniform sampler2DArray sinew_normals;
uniform sampler2DArray sinew_tangents;

// Two texels for each character:
//     (the clip that it leaves, seconds at clock 0, speed, the fade at clock 0)
//     (the clip that it plays, seconds at clock 0, speed, the fade's rise in a second)
uniform sampler2D sinew_characters;
// Now, a frame ago, and the stamp that a character's custom data has now.
uniform vec3 sinew_clock;

vec4 sinew_fetch(sampler2D rows, int index) {
	int width = textureSize(rows, 0).x;
	return texelFetch(rows, ivec2(index % width, index / width), 0);
}

vec4 sinew_read(int index) {
	return sinew_fetch(sinew_table, index);
}

vec4 sinew_record(int frame, int texel) {
	return sinew_read(int(sinew_records.x) + frame * int(sinew_records.y) + texel);
}

mat4 sinew_locate(vec4 state, float clock) {
	int entry = 4 + 4 * int(state.x + 0.5);
	vec4 span = sinew_read(entry);
	vec4 kind = sinew_read(entry + 3);
	float time = state.y + state.z * clock;
	if (kind.x > 0.0 && span.z > 0.0) {
		time = clamp(mod(time, span.z), 0.0, span.z);
	} else {
		time = clamp(time, 0.0, min(span.w, span.z));
	}

	int first = int(span.x);
	int last = first + int(span.y) - 1;
	float factor = 0.0;
	if (kind.y > 0.0) {
		int high = last;
		while (first < high) {
			int middle = (first + high + 1) / 2;
			if (sinew_record(middle, 0).x <= time) {
				first = middle;
			} else {
				high = middle - 1;
			}
		}
		if (first < last) {
			float start = sinew_record(first, 0).x;
			factor = (time - start) / (sinew_record(first + 1, 0).x - start);
		}
	} else if (span.z > 0.0) {
		float place = time / span.z * (span.y - 1.0);
		first += int(place);
		factor = fract(place);
	}
	vec4 pair = vec4(float(first), float(min(first + 1, last)), factor, 0.0);
	return mat4(pair, sinew_read(entry + 1), sinew_read(entry + 2), vec4(0.0));
}

vec3 sinew_texel(sampler2DArray pages, ivec3 at) {
	return texelFetch(pages, at, 0).rgb;
}

vec3 sinew_code(sampler2DArray pages, ivec2 texel, int frame) {
	int page = frame / int(sinew_shape.z);
	int row = texel.y + (frame - page * int(sinew_shape.z)) * int(sinew_shape.y);
	if (sinew_kind.y > 3.5) {
		vec3 high = sinew_texel(pages, ivec3(texel.x, row, 2 * page));
		vec3 low = sinew_texel(pages, ivec3(texel.x, row, 2 * page + 1));
		return 256.0 * round(255.0 * high) + round(255.0 * low);
	}
	vec3 value = sinew_texel(pages, ivec3(texel.x, row, page));
	if (sinew_kind.z > 0.0) {
		value = round(value * sinew_kind.z);
	}
	return value;
}

vec3 sinew_mixed(sampler2DArray pages, ivec2 texel, mat4 frames, vec3 zero) {
	vec4 pair = frames[0];
	return mix(sinew_code(pages, texel, int(pair.x)) - zero, sinew_code(pages, texel, int(pair.y)) - zero, pair.z);
}

vec3 sinew_offset(ivec2 texel, mat4 frames) {
	return frames[1].xyz * sinew_mixed(sinew_motion, texel, frames, frames[2].xyz);
}

// In this and what follows, `fade` is the share of `playing`. At 1, `leaving` is not read.
vec3 sinew_direction(sampler2DArray pages, ivec2 texel, mat4 leaving, mat4 playing, float fade) {
	vec3 middle = vec3(0.5 * sinew_kind.z);
	vec3 direction = sinew_mixed(pages, texel, playing, middle);
	if (fade < 1.0) {
		direction = mix(sinew_mixed(pages, texel, leaving, middle), direction, fade);
	}
	return direction;
}

ivec2 sinew_bone_texel(int index) {
	int width = int(sinew_shape.x);
	return ivec2(index % width, index / width);
}

vec4 sinew_axis(int index, mat4 frames) {
	return vec4(frames[1].w * sinew_mixed(sinew_motion, sinew_bone_texel(index), frames, vec3(frames[2].w)), 0.0);
}

// A bone's matrix less the identity.
mat4 sinew_bone(int bone, mat4 frames) {
	vec4 origin = vec4(sinew_offset(sinew_bone_texel(4 * bone + 3), frames), 0.0);
	return mat4(sinew_axis(4 * bone, frames), sinew_axis(4 * bone + 1, frames), sinew_axis(4 * bone + 2, frames), origin);
}

// A transform is a matrix whose columns are a translation, a quaternion and a scale.
mat4 sinew_kept(int frame, int texel) {
	return mat4(sinew_record(frame, texel), sinew_record(frame, texel + 1), sinew_record(frame, texel + 2), vec4(0.0));
}

mat4 sinew_mix(mat4 a, mat4 b, float share) {
	vec4 turn = b[1];
	if (dot(a[1], turn) < 0.0) {
		turn = -turn;
	}
	return mat4(mix(a[0], b[0], share), normalize(mix(a[1], turn, share)), mix(a[2], b[2], share), vec4(0.0));
}

mat4 sinew_played(mat4 frames, int texel) {
	vec4 pair = frames[0];
	return sinew_mix(sinew_kept(int(pair.x), texel), sinew_kept(int(pair.y), texel), pair.z);
}

mat4 sinew_compose(mat4 transform) {
	vec4 q = transform[1];
	vec3 scale = transform[2].xyz;
	vec3 own = 2.0 * q.xyz;
	vec3 turn = own * q.w;
	float cosine = 2.0 * q.w * q.w - 1.0;
	return mat4(
		vec4((own * q.x + vec3(cosine, turn.z, -turn.y)) * scale.x, 0.0),
		vec4((own * q.y + vec3(-turn.z, cosine, turn.x)) * scale.y, 0.0),
		vec4((own * q.z + vec3(turn.y, -turn.x, cosine)) * scale.z, 0.0),
		vec4(transform[0].xyz, 1.0));
}

// A bone's matrix less the identity, from local transforms.
mat4 sinew_chain(int bone, mat4 leaving, mat4 playing, float fade) {
	int bind = int(sinew_rig.z) + 4 * bone;
	mat4 m = transpose(mat4(sinew_read(bind), sinew_read(bind + 1), sinew_read(bind + 2), vec4(0.0, 0.0, 0.0, 1.0)));
	int joint = int(sinew_read(bind + 3).x);
	while (joint >= 0) {
		int texel = 2 + 3 * (int(sinew_records.w) + joint);
		m = sinew_compose(sinew_mix(sinew_played(leaving, texel), sinew_played(playing, texel), fade)) * m;
		joint = int(sinew_record(int(playing[0].x), texel).w);
	}
	return m - mat4(1.0);
}

mat4 sinew_skin(ivec2 address, mat4 leaving, mat4 playing, float fade) {
	int start = address.y * textureSize(sinew_table, 0).x + address.x;
	mat4 sum = mat4(0.0);
	vec4 four = vec4(0.0);
	for (int i = 0; i < 4 * int(sinew_rig.y); i++) {
		four = four.yzwx;
		if (i % 4 == 0) {
			four = sinew_read(start + i / 4);
		}
		int bone = int(four.x);
		float weight = 2.0 * fract(four.x);
		if (weight <= 0.0) {
			break;
		}
		if (fade < 1.0 && sinew_rig.w > 0.0) {
			sum = sum + sinew_chain(bone, leaving, playing, fade) * weight;
		} else {
			sum = sum + sinew_bone(bone, playing) * (weight * fade);
			if (fade < 1.0) {
				sum = sum + sinew_bone(bone, leaving) * (weight * (1.0 - fade));
			}
		}
	}
	return sum;
}

// Returns the vertex, which vertex() must assign, or Godot leaves it at rest in shadow and depth passes:
//     VERTEX = sinew_play(INSTANCE_ID, INSTANCE_CUSTOM, UV2, VERTEX, NORMAL, TANGENT, BINORMAL);
vec3 sinew_play(int character, vec4 custom, vec2 address, vec3 rest, inout vec3 facing, inout vec3 along, inout vec3 across) {
	// For motion vectors, Godot 4 runs vertex() again with the custom data of the frame before.
	float clock = abs(custom.x - sinew_clock.z) < 0.5 ? sinew_clock.x : sinew_clock.y;
	vec4 old_state = sinew_fetch(sinew_characters, 2 * character);
	vec4 state = sinew_fetch(sinew_characters, 2 * character + 1);
	float fade = clamp(old_state.w + state.w * clock, 0.0, 1.0);
	mat4 playing = sinew_locate(state, clock);
	mat4 leaving = playing;
	if (fade < 1.0) {
		leaving = sinew_locate(old_state, clock);
	}

	ivec2 texel = ivec2(int(address.x + 0.5), int(address.y + 0.5));
	float hand = dot(cross(facing, along), across) < 0.0 ? -1.0 : 1.0;
	vec3 offset = vec3(0.0);
	if (sinew_rig.x > 0.0) {
		mat4 change = sinew_skin(texel, leaving, playing, fade);
		vec3 x = change[0].xyz + vec3(1.0, 0.0, 0.0);
		vec3 y = change[1].xyz + vec3(0.0, 1.0, 0.0);
		vec3 z = change[2].xyz + vec3(0.0, 0.0, 1.0);
		offset = (change * vec4(rest, 1.0)).xyz;
		facing = mat3(cross(y, z), cross(z, x), cross(x, y)) * facing;
		if (dot(x, cross(y, z)) < 0.0) {
			facing = -facing;
		}
		along = mat3(x, y, z) * along;
	} else {
		offset = sinew_offset(texel, playing);
		if (fade < 1.0) {
			offset = mix(sinew_offset(texel, leaving), offset, fade);
		}
		facing = sinew_direction(sinew_normals, texel, leaving, playing, fade);
		if (sinew_kind.w > 2.5) {
			along = sinew_direction(sinew_tangents, texel, leaving, playing, fade);
		}
	}
	facing /= max(length(facing), 1e-20);
	along /= max(length(along), 1e-20);
	across = hand * cross(facing, along);
	return rest + offset;
}
