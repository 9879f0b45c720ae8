#include "ui.h"

#include <GLFW/glfw3.h>
#include <algorithm>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <bitset>
#include <cmath>
#include <cstdarg>
#include <imgui.h>
#include <string>
#include <vector>

// Before 1.87 ImGui has no queue of events, and its back end polls the pointer.
#define POLLS_POINTER (IMGUI_VERSION_NUM < 18700)

namespace
{

struct {
    GLFWwindow *window;
    FILE *layout;
    sinew_vec2 pointer;
    bool buttons[3];
    float next_width;
    std::bitset<0x10000> rare_letters; // that have been shown
    bool lacks_letters;
} state;

// Of those that take three bytes in UTF-8, which are too many to prepare beforehand.
void ask_for_letters(const char *text)
{
    for (auto *c = reinterpret_cast<const unsigned char *>(text); *c; c++) {
        if (c[0] >> 4 != 0xE || !c[1] || !c[2])
            continue;
        auto is_known = state.rare_letters[(c[0] & 15U) << 12 | (c[1] & 63U) << 6 | (c[2] & 63U)];
        state.lacks_letters = state.lacks_letters || !is_known;
        is_known = true;
    }
}

ImVec2 to(sinew_vec2 v)
{
    return {v.x, v.y};
}
sinew_vec2 from(ImVec2 v)
{
    return {v.x, v.y};
}
ImU32 packed(ui_color c)
{
    return IM_COL32(c >> 24, c >> 16 & 255, c >> 8 & 255, c & 255);
}
ImVec4 spread(ui_color c)
{
    return ImGui::ColorConvertU32ToFloat4(packed(c));
}
ImDrawList *canvas()
{
    return ImGui::GetWindowDrawList();
}
ui_box item_box()
{
    return {from(ImGui::GetItemRectMin()), from(ImGui::GetItemRectMax())};
}

bool noted(const char *text, bool result = false)
{
    ask_for_letters(text);
    if (ImGui::IsItemVisible())
        ui_note(item_box(), text);
    return result;
}

// Draws a label, and makes way for its control.
void begin_labelled(const char *label)
{
    const bool fits = state.next_width > 0;
    const float room = ui_room().x,
                width = fits ? ui_text_width(label) + ui_em() / 2 : std::floor(0.38f * room);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ui_draw_text({at.x, at.y + ImGui::GetStyle().FramePadding.y}, width - ui_em() / 4, UI_DIM,
                 label);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    if (ui_text_width(label) > width)
        ui_tip(label);
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(fits ? state.next_width : room - width);
    ImGui::PushID(label);
    state.next_width = 0;
}

bool end_labelled(const char *label, bool used)
{
    ImGui::PopID();
    return noted(label, used);
}

void set_style(float scale)
{
    static const struct {
        ImGuiCol part;
        ui_color color;
    } colors[] = {
        {ImGuiCol_Text, UI_TEXT},
        {ImGuiCol_TextDisabled, 0x7C838DFF},
        {ImGuiCol_WindowBg, 0x22252BFF},
        {ImGuiCol_PopupBg, 0x272B32FF},
        {ImGuiCol_Border, 0x111316FF},
        {ImGuiCol_Separator, UI_FILL},
        {ImGuiCol_FrameBg, UI_WELL},
        {ImGuiCol_FrameBgHovered, 0x2C313AFF},
        {ImGuiCol_FrameBgActive, 0x2C313AFF},
        {ImGuiCol_Button, UI_FILL},
        {ImGuiCol_ButtonHovered, 0x465061FF},
        {ImGuiCol_ButtonActive, 0x2F6CABFF},
        {ImGuiCol_Header, 0x2F6CABFF},
        {ImGuiCol_HeaderHovered, 0x465061FF},
        {ImGuiCol_HeaderActive, 0x2F6CABFF},
        {ImGuiCol_CheckMark, UI_ACCENT},
        {ImGuiCol_SliderGrab, 0x2F6CABFF},
        {ImGuiCol_SliderGrabActive, UI_ACCENT},
        {ImGuiCol_PlotHistogram, 0x2F6CABFF},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ModalWindowDimBg, 0x00000080},
    };
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    for (const auto &each : colors)
        style.Colors[each.part] = spread(each.color);
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
}

} // namespace

bool ui_open(GLFWwindow *window)
{
    state.window = window;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    return ImGui_ImplGlfw_InitForOpenGL(window, false) &&
           ImGui_ImplOpenGL3_Init("#version 330 core") && ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void ui_close(void)
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ui_set_scale(const char *font, const char *second_font, float scale, float density)
{
    // Latin, Greek and Cyrillic; punctuation; arrows.
    static const ImWchar ranges[] = {0x20,   0x52F,  0x1E00, 0x1EFF, 0x2010,
                                     0x2027, 0x2190, 0x2193, 0};
    ImGuiIO &io = ImGui::GetIO();
    ImFontConfig config;
    config.SizePixels = std::round((font ? 15.0f : 13.0f) * scale * density);
    config.OversampleH = 2;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    io.Fonts->Clear();
    if (font)
        io.Fonts->AddFontFromFileTTF(font, config.SizePixels, &config, ranges);
    else
        io.Fonts->AddFontDefault(&config);
    std::vector<ImWchar> rare; // as ranges of one
    for (size_t i = 1; i < state.rare_letters.size(); i++)
        if (state.rare_letters[i])
            rare.insert(rare.end(), 2, static_cast<ImWchar>(i));
    rare.push_back(0);
    config.MergeMode = true;
    if (second_font && rare.size() > 1)
        io.Fonts->AddFontFromFileTTF(second_font, config.SizePixels, &config, rare.data());
    ImGui_ImplOpenGL3_CreateFontsTexture();
    io.FontGlobalScale = 1 / density;
    state.lacks_letters = false;
    set_style(scale);
}

bool ui_lacks_letters(void)
{
    return state.lacks_letters;
}

void ui_feed(const input *e)
{
    if (e->kind == INPUT_KEY)
        ImGui_ImplGlfw_KeyCallback(state.window, e->code, e->scancode, e->action, e->modifiers);
    else if (e->kind == INPUT_CHARACTER)
        ImGui_ImplGlfw_CharCallback(state.window, static_cast<unsigned>(e->code));
    else if (e->kind == INPUT_SCROLL)
        ImGui_ImplGlfw_ScrollCallback(state.window, e->amount.x, e->amount.y);
#if POLLS_POINTER
    else if (e->kind == INPUT_MOVE)
        state.pointer = e->amount;
    else if (e->code < 3)
        state.buttons[e->code] = e->action == GLFW_PRESS;
#else
    else if (e->kind == INPUT_MOVE)
        ImGui_ImplGlfw_CursorPosCallback(state.window, e->amount.x, e->amount.y);
    else
        ImGui_ImplGlfw_MouseButtonCallback(state.window, e->code, e->action, e->modifiers);
#endif
}

void ui_begin_frame(FILE *layout)
{
    state.layout = layout;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
#if POLLS_POINTER
    ImGui::GetIO().MousePos = to(state.pointer);
    std::copy(state.buttons, state.buttons + 3, ImGui::GetIO().MouseDown);
#endif
    ImGui::NewFrame();
}

void ui_end_frame(void)
{
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool ui_has_keyboard(void)
{
    return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

float ui_em(void)
{
    return ImGui::GetFontSize();
}
sinew_vec2 ui_room(void)
{
    return from(ImGui::GetContentRegionAvail());
}
void ui_same_line(void)
{
    ImGui::SameLine();
}
void ui_same_line_at(float offset)
{
    ImGui::SameLine(offset);
}
float ui_gap(void)
{
    return ImGui::GetStyle().ItemSpacing.x;
}
void ui_push_id(uint32_t id)
{
    ImGui::PushID(static_cast<int>(id));
}
void ui_pop_id(void)
{
    ImGui::PopID();
}
void ui_begin_disabled(bool disabled)
{
    ImGui::BeginDisabled(disabled);
}
void ui_end_disabled(void)
{
    ImGui::EndDisabled();
}
void ui_next_width(float width)
{
    state.next_width = width;
}

void ui_begin_pane(const char *name, ui_box box, bool padded)
{
    ImGui::SetNextWindowPos(to(box.min));
    ImGui::SetNextWindowSize({box.max.x - box.min.x, box.max.y - box.min.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, padded ? 1.0f : 0.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        padded ? ImGui::GetStyle().WindowPadding : ImVec2());
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (padded ? 0 : ImGuiWindowFlags_NoBackground));
    ImGui::PopStyleVar(3);
}

void ui_end_pane(void)
{
    ImGui::End();
}
void ui_begin_list(const char *name, float height)
{
    ImGui::BeginChild(name, {0, height});
}
void ui_end_list(void)
{
    ImGui::EndChild();
}

void ui_begin_card(const char *name, sinew_vec2 at, float width)
{
    ImGui::SetNextWindowPos(to(at));
    ImGui::SetNextWindowSize({width, 0});
    ImGui::SetNextWindowBgAlpha(0.94f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

void ui_end_card(void)
{
    ImGui::End();
}

bool ui_begin_dialog(const char *name, bool *open, sinew_vec2 size)
{
    if (*open && !ImGui::IsPopupOpen(name))
        ImGui::OpenPopup(name);
    const ImVec2 middle = ImGui::GetMainViewport()->GetCenter();
    ImGui::SetNextWindowPos({middle.x - size.x / 2, middle.y - size.y / 2});
    ImGui::SetNextWindowSize(to(size));
    return ImGui::BeginPopupModal(name, open,
                                  ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
}

void ui_end_dialog(void)
{
    ImGui::EndPopup();
}

void ui_rows(uint32_t count, uint32_t reveal, void (*row)(void *user, uint32_t index), void *user)
{
    if (reveal != SINEW_NONE) {
        const float height = ImGui::GetTextLineHeightWithSpacing(),
                    top = height * static_cast<float>(reveal);
        ImGui::SetScrollY(
            std::min(top, std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight())));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            ImGui::PushID(i);
            row(user, static_cast<uint32_t>(i));
            ImGui::PopID();
        }
    }
}

bool ui_row(const char *text, const char *detail, bool selected, float indent)
{
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float margin = ui_em() / 4, end = ui_room().x - ui_text_width(detail) - margin;
    const bool chosen = noted(text, ImGui::Selectable("##row", selected));
    ui_draw_text({at.x + margin + indent, at.y}, end - 2 * margin - indent, UI_TEXT, text);
    ui_draw_text({at.x + end, at.y}, INFINITY, selected ? UI_TEXT : UI_DIM, detail);
    if (ui_text_width(text) > end - 2 * margin - indent)
        ui_tip(text);
    return chosen;
}

void ui_text(ui_color color, const char *format, ...) // NOLINT(cert-dcl50-cpp): it is for C
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
    noted(text);
}

void ui_label(ui_color color, const char *text)
{
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(spread(color), "%s", text);
    noted(text);
}

void ui_heading(const char *text)
{
    ImGui::Spacing();
    ui_text(UI_TEXT, "%s", text);
    ImGui::Separator();
}

void ui_fact(const char *label, const char *text)
{
    const float start = ImGui::GetCursorPosX() + std::floor(0.38f * ui_room().x);
    ui_text(UI_DIM, "%s", label);
    ImGui::SameLine(start);
    ui_text(UI_TEXT, "%s", text);
}

void ui_progress(float done, const char *text, float width)
{
    ImGui::ProgressBar(done, {width, 0}, "");
    const ui_box box = item_box();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ui_draw_text({box.min.x + padding.x, box.min.y + padding.y}, box.max.x - box.min.x - padding.x,
                 UI_TEXT, text);
    noted(text);
}

void ui_tip(const char *text)
{
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(26 * ui_em());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool ui_button(const char *label, float width, bool lit)
{
    const ImVec4 color = ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive);
    for (int i = 0; lit && i < 2; i++)
        ImGui::PushStyleColor(i ? ImGuiCol_Button : ImGuiCol_ButtonHovered, color);
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(lit ? 2 : 0);
    return noted(label, pressed);
}

bool ui_check(const char *label, bool *on)
{
    return noted(label, ImGui::Checkbox(label, on));
}

bool ui_slider(const char *label, float *value, float least, float most, const char *format)
{
    float moved = *value;
    begin_labelled(label);
    const bool used = ImGui::SliderFloat("##", &moved, least, most, format);
    if (used) // what is typed may lie beyond its ends, within reason
        *value = std::fmin(std::fmax(moved, -1e6f), 1e6f);
    return end_labelled(label, used);
}

bool ui_log_slider(const char *label, float *value, float least, float most, const char *format)
{
    begin_labelled(label);
    return end_labelled(
        label, ImGui::SliderFloat("##", value, least, most, format,
                                  ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp));
}

bool ui_switch(const char *label, const char *caption, bool lit)
{
    begin_labelled(label);
    return end_labelled(label, ui_button(caption, -1, lit));
}

bool ui_counter(const char *label, uint32_t *value, uint32_t least, uint32_t most,
                const char *format)
{
    begin_labelled(label);
    return end_labelled(label,
                        ImGui::SliderScalar("##", ImGuiDataType_U32, value, &least, &most, format,
                                            ImGuiSliderFlags_AlwaysClamp |
                                                (most > 100 ? ImGuiSliderFlags_Logarithmic : 0)));
}

bool ui_choice(const char *label, uint32_t *chosen, uint32_t count,
               const char *(*name)(const void *user, uint32_t index), const void *user)
{
    const uint32_t before = *chosen;
    begin_labelled(label);
    const ImVec2 at = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - padding.x;
    if (ImGui::BeginCombo("##", nullptr, ImGuiComboFlags_HeightLarge)) {
        for (uint32_t i = 0; i < count; i++) {
            ui_push_id(i);
            *chosen = ui_row(name(user, i), "", i == before, 0) ? i : *chosen;
            if (i == before)
                ImGui::SetItemDefaultFocus();
            ui_pop_id();
        }
        ImGui::EndCombo();
    }
    ui_draw_text({at.x + padding.x, at.y + padding.y}, width, UI_TEXT, name(user, *chosen));
    end_labelled(label, false);
    ui_note(item_box(), ("= " + std::string(name(user, *chosen))).c_str());
    return *chosen != before;
}

bool ui_field(const char *label, const char *hint, char *text, size_t size, bool takes_focus)
{
    ask_for_letters(text);
    if (label) {
        begin_labelled(label);
    } else {
        ImGui::PushID(hint);
        ImGui::SetNextItemWidth(-1);
    }
    if (takes_focus)
        ImGui::SetKeyboardFocusHere();
    return end_labelled(label ? label : hint,
                        ImGui::InputTextWithHint("##", hint, text, size,
                                                 ImGuiInputTextFlags_EnterReturnsTrue |
                                                     ImGuiInputTextFlags_AutoSelectAll));
}

ui_touch ui_area(const char *name, sinew_vec2 size)
{
    const ImGuiIO &io = ImGui::GetIO();
    const bool released =
        noted(name, ImGui::InvisibleButton(name, {std::max(size.x, 1.0f), std::max(size.y, 1.0f)},
                                           ImGuiButtonFlags_MouseButtonLeft |
                                               ImGuiButtonFlags_MouseButtonRight |
                                               ImGuiButtonFlags_MouseButtonMiddle));
    const bool active = ImGui::IsItemActive(), fresh = ImGui::IsItemActivated();
    ui_touch touch = {item_box(), from(io.MousePos)};
    touch.moved = from(active && !fresh ? io.MouseDelta : ImVec2());
    touch.hovered = ImGui::IsItemHovered();
    touch.wheel = touch.hovered ? io.MouseWheel : 0;
    touch.shifted = io.KeyShift;
    touch.held = active && io.MouseDown[0];
    touch.other_held = active && !io.MouseDown[0];
    touch.pressed = fresh && touch.held;
    touch.clicked = released && ImGui::IsMouseReleased(0) && io.MouseDragMaxDistanceSqr[0] < 9;
    return touch;
}

void ui_note(ui_box box, const char *text)
{
    if (state.layout)
        fprintf(state.layout, "%.0f %.0f %.0f %.0f %s\n", box.min.x, box.min.y, box.max.x,
                box.max.y, text);
}

void ui_begin_clip(ui_box box)
{
    canvas()->PushClipRect(to(box.min), to(box.max), true);
}
void ui_end_clip(void)
{
    canvas()->PopClipRect();
}

void ui_draw_line(const sinew_vec2 *points, uint32_t count, ui_color color, float thickness)
{
    for (uint32_t i = 0; i < count; i++)
        canvas()->PathLineTo(to(points[i]));
    canvas()->PathStroke(packed(color), 0, thickness);
}

void ui_draw_link(sinew_vec2 a, sinew_vec2 b, ui_color color, float thickness)
{
    const float middle = (a.x + b.x) / 2;
    canvas()->AddBezierCubic(to(a), {middle, a.y}, {middle, b.y}, to(b), packed(color), thickness);
}

void ui_draw_box(ui_box box, ui_color color, float rounding, float thickness)
{
    if (thickness > 0)
        canvas()->AddRect(to(box.min), to(box.max), packed(color), rounding, 0, thickness);
    else
        canvas()->AddRectFilled(to(box.min), to(box.max), packed(color), rounding);
}

void ui_draw_ramp(ui_box box, ui_color left, ui_color right)
{
    canvas()->AddRectFilledMultiColor(to(box.min), to(box.max), packed(left), packed(right),
                                      packed(right), packed(left));
}

void ui_draw_circle(sinew_vec2 middle, float radius, ui_color color, float thickness)
{
    if (thickness > 0)
        canvas()->AddCircle(to(middle), radius, packed(color), 0, thickness);
    else
        canvas()->AddCircleFilled(to(middle), radius, packed(color));
}

void ui_draw_text(sinew_vec2 at, float width, ui_color color, const char *text)
{
    ask_for_letters(text);
    const ImVec4 clip = {at.x, at.y, at.x + std::max(width, 0.0f), INFINITY};
    canvas()->AddText(nullptr, 0, to(at), ImGui::GetColorU32(packed(color)), text, nullptr, 0,
                      &clip);
}

float ui_text_width(const char *text)
{
    return ImGui::CalcTextSize(text).x;
}

void ui_draw_image(uint32_t texture, ui_box box, bool bottom_first)
{
    const float top = bottom_first ? 1 : 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): as ImGui takes textures
    canvas()->AddImage((ImTextureID)uintptr_t{texture}, to(box.min), to(box.max), {0, top},
                       {1, 1 - top});
}
