/* A runner goes limp, falls in Bullet, and blends back to standing where it lies.
 *     ragdoll_bullet assets/demo.glb */
#include "figure.h"

#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

namespace
{

constexpr float frame = 1.0F / 60, kilograms = 70;

btTransform to_bullet(const sinew_placement &p)
{
    return btTransform({p.rotation.x, p.rotation.y, p.rotation.z, p.rotation.w},
                       {p.position.x, p.position.y, p.position.z});
}

sinew_placement from_bullet(const btTransform &t)
{
    const btVector3 &at = t.getOrigin();
    const btQuaternion q = t.getRotation();
    return {{at.x(), at.y(), at.z()}, {q.x(), q.y(), q.z(), q.w()}};
}

/* A floor, and the bodies on it. The world is declared last, so that it ends first. */
struct physics {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btStaticPlaneShape plane{{0, 1, 0}, 0};
    btRigidBody floor{0, nullptr, &plane};
    std::vector<std::unique_ptr<btCapsuleShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<btConeTwistConstraint>> links;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

/* It keeps the speed that the animation gave it over the last frame. Bodies meet the floor, but not
 * each other, since fitted capsules overlap. */
void add_body(physics &p, const sinew_body &body, const btTransform &before, const btTransform &now)
{
    p.shapes.push_back(std::make_unique<btCapsuleShape>(body.radius, body.length));
    btVector3 inertia, velocity, spin;
    p.shapes.back()->calculateLocalInertia(body.mass * kilograms, inertia);
    p.bodies.push_back(std::make_unique<btRigidBody>(body.mass * kilograms, nullptr,
                                                     p.shapes.back().get(), inertia));
    btRigidBody &own = *p.bodies.back();
    btTransformUtil::calculateVelocity(before, now, frame, velocity, spin);
    own.setCenterOfMassTransform(now);
    own.setLinearVelocity(velocity);
    own.setAngularVelocity(spin);
    own.setDamping(0.05F, 0.85F);
    p.world.addRigidBody(&own, btBroadphaseProxy::DebrisFilter, btBroadphaseProxy::StaticFilter);
    if (body.parent == SINEW_NONE)
        return;
    p.links.push_back(std::make_unique<btConeTwistConstraint>(
        *p.bodies[body.parent], own, to_bullet(body.in_parent), to_bullet(body.in_body)));
    const float swing = btMax(body.swing, 0.06F); /* below which Bullet leaves the twist free */
    p.links.back()->setLimit(swing, swing, body.twist);
    p.world.addConstraint(p.links.back().get());
}

} // namespace

int main(int argc, char **argv)
{
    figure f = figure_open(argc, argv);
    sinew_ragdoll *ragdoll = sinew_ragdoll_create(f.context, f.model, nullptr);
    figure_require(&f, ragdoll != nullptr);
    const uint32_t count = sinew_ragdoll_body_count(ragdoll),
                   hips = sinew_ragdoll_body(ragdoll, 0)->joint;
    std::vector<sinew_placement> before(count), bodies(count);

    sinew_affine place = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    figure_sample(&f, "run", 0.1F);
    sinew_ragdoll_from_pose(ragdoll, f.pose, &place, before.data());
    place.m[2][3] += 3 * frame;
    figure_sample(&f, "run", 0.1F + frame);
    sinew_ragdoll_from_pose(ragdoll, f.pose, &place, bodies.data());
    figure_print(&f, "running", hips);

    physics p;
    p.world.setGravity({0, -9.8F, 0});
    p.world.getSolverInfo().m_numIterations = 30;
    p.world.addRigidBody(&p.floor);
    for (uint32_t i = 0; i < count; i++)
        add_body(p, *sinew_ragdoll_body(ragdoll, i), to_bullet(before[i]), to_bullet(bodies[i]));
    for (int i = 0; i < 180; i++) {
        p.world.stepSimulation(frame, 4, frame / 4);
        for (uint32_t k = 0; k < count; k++)
            bodies[k] = from_bullet(p.bodies[k]->getCenterOfMassTransform());
        /* The character's place follows the hips over the floor. */
        place.m[0][3] = bodies[0].position.x;
        place.m[2][3] = bodies[0].position.z;
        sinew_ragdoll_to_pose(ragdoll, bodies.data(), &place, 1, f.pose);
    }
    figure_print(&f, "fallen", hips);

    sinew_ragdoll_from_pose(ragdoll, f.pose, &place, before.data());
    float gap = 0;
    for (uint32_t i = 0; i < count; i++)
        gap =
            btMax(gap, to_bullet(before[i]).getOrigin().distance(to_bullet(bodies[i]).getOrigin()));
    printf("The pose is within %.3f of its %u bodies, %.2f further on\n", gap, count,
           place.m[2][3]);

    for (int i = 1; i <= 30; i++) {
        figure_sample(&f, "idle", static_cast<float>(i) * frame);
        sinew_ragdoll_to_pose(ragdoll, bodies.data(), &place, 1 - static_cast<float>(i) / 30,
                              f.pose);
        if (i % 15 == 0)
            figure_print(&f, i < 30 ? "rising" : "standing", hips);
    }
    sinew_ragdoll_destroy(ragdoll);
    figure_close(&f);
}
