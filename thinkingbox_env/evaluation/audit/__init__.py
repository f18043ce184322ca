"""Finds defects in tasks by replaying and perturbing their references. It needs no model."""

from thinkingbox_env.evaluation.audit.report import AuditReport, Issue
from thinkingbox_env.evaluation.audit.runner import audit

__all__ = ["AuditReport", "Issue", "audit"]
